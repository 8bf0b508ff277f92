// Starts the panels, and shows the one that the address names.
import * as board from "./board/panel.js";
import * as plan from "./plan/panel.js";
import { readAddress, writeAddress } from "./shared/address.js";
import { dismiss } from "./shared/notices.js";
import { element, membersOf, onClick, onFiles, setShown } from "./shared/page.js";
import * as world from "./world/panel.js";

const PANELS = { plan, board, world };
const NAMES = /** @type {(keyof PANELS)[]} */ (Object.keys(PANELS));
/** What earlier releases called the panels. @type {Record<string, keyof PANELS>} */
const EARLIER_NAMES = { floor: "board", islands: "world" };
const BOARD_FILE = /\.(txt|in|map|csv|tsv|tmj|npy)$/i;
/** ESRI and GRASS grids are often saved as .txt. */
const HEIGHTS_HEADER = /^\s*(ncols|north:)/i;
const COPIED_MILLISECONDS = 2000;

/** @param {keyof PANELS} name */
function isShown(name) {
  return !element(name, HTMLElement).hidden;
}

/** @param {keyof PANELS} shown */
function reveal(shown) {
  for (const name of NAMES) {
    if (name !== shown) PANELS[name].leave();
    setShown(name, name === shown);
    element(`show-${name}`, HTMLElement).ariaPressed = String(name === shown);
  }
  dismiss("address");
  return PANELS[shown];
}

/**
 * Starts a new step in the history, whose address the panel then completes.
 * @param {keyof PANELS} name
 */
async function turnTo(name) {
  if (isShown(name)) return;
  writeAddress({ panel: name }, true);
  await reveal(name).resume();
}

/** An address that names a panel and nothing else means that panel's latest work. */
function followAddress() {
  const address = readAddress();
  const { panel, ...others } = address;
  const named = NAMES.find((name) => name === (EARLIER_NAMES[panel] ?? panel));
  const isBare = Object.keys(others).length === 0;
  if (isBare && panel === undefined) reveal("plan").resume();
  else if (isBare && named && panel !== "islands") reveal(named).resume();
  else reveal(named ?? "board").follow(address);
}

/** The panel on show, unless only the other can take the file. @param {File} file */
async function panelFor(file) {
  const json = await membersOf(file);
  if (json?.gridward_project || json?.features) return "plan";
  const isOnlyABoard = json
    ? ("grid" in json && !("heights" in json)) || "tilewidth" in json
    : BOARD_FILE.test(file.name) && !HEIGHTS_HEADER.test(await file.slice(0, 64).text());
  return isOnlyABoard || isShown("board") ? "board" : "plan";
}

/** @param {File[]} files */
async function openFiles(files) {
  const name = await panelFor(files[0]);
  await turnTo(name);
  PANELS[name].openFiles(files);
}

/**
 * The clipboard exists only on HTTPS and localhost; elsewhere the text is selected.
 * @param {HTMLButtonElement} button
 * @param {HTMLElement} source
 */
async function copy(button, source) {
  try {
    await navigator.clipboard.writeText(source.textContent ?? "");
    button.textContent = "Copied ✓";
  } catch {
    getSelection()?.selectAllChildren(source);
    button.textContent = "Selected: copy it now";
  }
  setTimeout(() => (button.textContent = "Copy"), COPIED_MILLISECONDS);
}

for (const name of NAMES) {
  onClick(`show-${name}`, () => turnTo(name));
  const button = element(`${name}-copy`, HTMLButtonElement);
  onClick(button.id, () => copy(button, element(`${name}-curl`, HTMLElement)));
}
world.onGuard((land) => {
  const work = board.workOnLand(land);
  turnTo("board").then(() => board.open(work));
});
onFiles("plan", openFiles);
onFiles("board", openFiles);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0) return;
  event.preventDefault();
  openFiles(files);
});
addEventListener("popstate", followAddress);
followAddress();
