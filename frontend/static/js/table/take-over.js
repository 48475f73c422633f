/** Makes a table that was fetched ahead into one game's page, before any module reads it. */

{
  const handed = JSON.parse(sessionStorage.getItem("rankfile-dealt") ?? "null");
  sessionStorage.removeItem("rankfile-dealt");
  /** @param {string} selector */
  const all = (selector) => document.querySelectorAll(selector);
  if (handed) {
    const { game, clockOffset, awaited, inCrowd } = handed;
    const grade = document.currentScript?.dataset.grade;
    history.replaceState(null, "", `/games/${game.id}`);
    const now = new Date(Date.now() + clockOffset).toISOString();
    const data = all("#table-data")[0];
    data.textContent = JSON.stringify({ game, mine: true, moves: [], grade, now, inCrowd });
    const list = { type: "application/json", id: "awaited", text: awaited };
    data.after(Object.assign(document.createElement("script"), list));
    all("meta[name=viewer]")[0].setAttribute("content", game.player.id);
    all(".viewer")[0].setAttribute("href", "/account");
    all("#afterwards [download]")[0].setAttribute("href", `/api/v1/games/${game.id}/record`);
    for (const name of all(".viewer > *, .who h1 bdi")) name.textContent = game.player.name;
    document.title = game.player.name + document.title;
  } else {
    stop();
    location.replace(document.currentScript?.dataset.race ?? "/");
  }
}
