// Starts the two panels, and switches between them.
import { recall, remember } from "./address.js";
import { openBoardFile, refreshGuardians, setBoard, startGuardians } from "./guardians.js";
import { refreshIslands, startIslands } from "./islands.js";
import { element, onClick } from "./page.js";
import { onToken } from "./service.js";

const PANELS = { guardians: refreshGuardians, islands: refreshIslands };

/** @param {keyof PANELS} shown */
function show(shown) {
  for (const panel of Object.keys(PANELS)) {
    element(panel, HTMLElement).hidden = panel !== shown;
    element(`show-${panel}`, HTMLElement).ariaPressed = String(panel === shown);
  }
  remember("panel", shown);
  return PANELS[shown]();
}

function showRemembered() {
  show(recall("panel") === "islands" ? "islands" : "guardians");
}

/** The clipboard exists only on HTTPS and localhost, so the text is selected as well. @param {HTMLElement} source */
function copy(source) {
  getSelection()?.selectAllChildren(source);
  navigator.clipboard?.writeText(source.textContent ?? "").catch(() => {});
}

startGuardians();
startIslands((board) => {
  setBoard(board);
  show("guardians");
});
onClick("show-guardians", () => show("guardians"));
onClick("show-islands", () => show("islands"));
onToken(showRemembered);
for (const button of document.querySelectorAll("button")) {
  const { copies } = button.dataset;
  if (copies) button.addEventListener("click", () => copy(element(copies, HTMLElement)));
}
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", async (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  // In turn: an answer for the board on show would hide the file's error if it came second.
  await show("guardians");
  await openBoardFile(file);
});
addEventListener("hashchange", () => location.reload());
showRemembered();
