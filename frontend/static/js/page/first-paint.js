/** Applies the chosen look before the first paint, which a deferred module is too late for. */

try {
  const { theme, felt, back, leftHanded } = JSON.parse(localStorage.getItem("rankfile") ?? "{}");
  for (const [name, choice] of Object.entries({ theme, felt, back, leftHanded })) {
    if (choice) document.documentElement.dataset[name] = choice;
  }
} catch {
  // Storage is blocked or damaged, so the defaults stand.
}
