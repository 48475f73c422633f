/** The import page. It never leaves until a record is accepted, so a refused paste is not lost. */

import { ApiError, openGame } from "../net/api.js";
import { find } from "../page/dom.js";
import { onPress } from "../page/toast.js";

const file = find("#file", HTMLInputElement);
const text = find("#record", HTMLTextAreaElement);
const fault = find("#fault");

/** @param {string} message */
function showFault(message) {
  fault.textContent = message;
  fault.hidden = !message;
  text.setAttribute("aria-invalid", String(Boolean(message) && !file.value));
}

/** @param {number} line */
function selectLine(line) {
  const lines = text.value.split("\n");
  const end = lines.slice(0, line).join("\n").length;
  text.focus();
  text.setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
}

onPress(find("#send"), async () => {
  const chosen = file.files?.[0];
  if (!chosen && !text.value.trim()) return showFault("Choose a file, or paste a record.");
  showFault("");
  // One byte past the limit is enough for the server to refuse it, so a wrong file is not uploaded.
  const enough = Number(find("#import").dataset.mostBytes) + 1;
  // A browser will not read a file that has changed since it was chosen.
  const record = await (chosen ?? new Blob([text.value]))
    .slice(0, enough)
    .arrayBuffer()
    .catch(() => null);
  if (!record) {
    file.value = "";
    return showFault(`${chosen?.name} has changed or moved since you chose it. Choose it again.`);
  }
  try {
    await openGame("/records", new Blob([record]));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    showFault(chosen ? `${chosen.name}: ${error.message}` : error.message);
    const line = error.message.match(/^Line (\d+)/)?.[1];
    if (line && !chosen) selectLine(Number(line));
  }
});

// Whichever was used last is the one that is meant.
text.addEventListener("input", () => {
  file.value = "";
});
