/** The header's theme switch, and its menu on small screens. */

import "../net/viewer.js";
import { find } from "./dom.js";
import { prefer, preferences } from "./preferences.js";

const theme = find("#theme-switch");
const systemDark = matchMedia("(prefers-color-scheme: dark)");
const isDark = () => (preferences.theme ? preferences.theme === "dark" : systemDark.matches);
const showTheme = () => theme.setAttribute("aria-pressed", String(isDark()));

theme.addEventListener("click", () => prefer({ theme: isDark() ? "light" : "dark" }));
addEventListener("preferences", showTheme);
systemDark.addEventListener("change", showTheme);
showTheme();

const menu = find("#menu-switch");
addEventListener("click", ({ target }) => {
  const open = target === menu && menu.getAttribute("aria-expanded") === "false";
  menu.setAttribute("aria-expanded", String(open));
  if (open) find("#site-nav a").focus();
});
addEventListener("keydown", ({ key }) => {
  if (key === "Escape") menu.setAttribute("aria-expanded", "false");
});
