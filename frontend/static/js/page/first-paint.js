/** Applies the chosen theme before the first paint, which a deferred module is too late for. */

try {
  const { theme } = JSON.parse(localStorage.getItem("rankfile") ?? "{}");
  if (theme) document.documentElement.dataset.theme = theme;
} catch {
  // Storage is blocked or damaged, so the system's theme stands.
}
