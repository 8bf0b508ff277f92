// The Guardians panel.
import { recall, recallForm, remember, rememberForm } from "./address.js";
import { boardOfFile, FIRST_BOARD, LARGEST_SIDE, makeBoard, pack, unpack } from "./board.js";
import { attachEditor } from "./editor.js";
import {
  counted,
  download,
  element,
  inputsNamed,
  onClick,
  showError,
  showResult,
  valuesOf,
} from "./page.js";
import { drawBoard } from "./picture.js";
import { ask, latestOnly, showCurl, urlOf } from "./service.js";

const MOST_CELLS_IN_CURL = 4000;
const SEARCH_SECONDS = "0.5";
/** @type {Record<string, string>} */
const CELL_NAMES = { ".": "a cell", "#": "removed", G: "pinned" };

const form = element("guardians-form", HTMLFormElement);
const canvas = element("board", HTMLCanvasElement);
const rows = element("rows", HTMLInputElement);
const columns = element("columns", HTMLInputElement);

/** @type {import("./picture.js").View} */
const view = { board: FIRST_BOARD };
let frame = 0;

function redraw() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => drawBoard(canvas, view));
}

function boardText() {
  return `${view.board.join("\n")}\n`;
}

function currentQuery() {
  const choices = valuesOf(form);
  const provable = choices.get("goal") === "most" && choices.get("neighbors") === "4";
  inputsNamed(form, "certificate")[0].disabled = !provable;
  element("proof-hint", HTMLElement).textContent = provable
    ? "No domino or lone cell can hold two guardians, and each holds one. So more cannot fit."
    : "Dominoes prove only the most guardians with 4 neighbours.";
  const query = valuesOf(form);
  query.delete("tool");
  if (!provable) query.set("time_limit", SEARCH_SECONDS);
  return query;
}

/** @param {AbortSignal} signal */
async function solve(signal) {
  const url = urlOf("guardians", currentQuery());
  const body = boardText();
  rememberForm(form);
  showCurl(
    "guardians",
    url,
    ` --data-binary ${body.length > MOST_CELLS_IN_CURL ? "@board.txt  # from Save" : `'\n${body}'`}`,
  );
  view.certificate = undefined;
  redraw();
  const reply = await (await ask(url, { method: "POST", body, signal })).json();
  Object.assign(view, { grid: reply.grid, certificate: reply.certificate });
  redraw();
  const remark = reply.optimal
    ? "✓ proven best"
    : `not proven: the bound is ${reply.bound.toLocaleString("en")}`;
  showResult(
    "guardians",
    counted(reply.guardians, "guardian"),
    remark,
    reply.optimal ? "proven" : "unproven",
  );
}

export const refreshGuardians = latestOnly("guardians", solve, () => {
  view.grid = undefined;
  redraw();
});

/** @param {string[]} board */
function adopt(board) {
  if (Math.max(board.length, board[0].length) > LARGEST_SIDE)
    throw new Error(`The playground draws up to ${LARGEST_SIDE} cells a side. Use curl for more.`);
  view.board = board;
  rows.valueAsNumber = board.length;
  columns.valueAsNumber = board[0].length;
}

/** @param {string[]} board */
export function setBoard(board) {
  adopt(board);
  remember("board", pack(board));
  refreshGuardians();
}

/** The server reads the file, so every form of the API works. @param {File} file */
export async function openBoardFile(file) {
  const open = element("open", HTMLInputElement).value;
  try {
    const url = urlOf("guardians", new URLSearchParams(open ? { open } : {}));
    const reply = await (await ask(url, { method: "POST", body: await file.arrayBuffer() })).json();
    setBoard(boardOfFile(reply.grid, await file.text()));
  } catch (error) {
    showError("guardians", `${file.name}: ${error instanceof Error ? error.message : error}`);
  }
}

/** @param {(row: number, column: number) => string} symbolAt */
function rebuild(symbolAt) {
  if (rows.reportValidity() && columns.reportValidity())
    setBoard(makeBoard(rows.valueAsNumber, columns.valueAsNumber, symbolAt));
}

/** @param {Event} event */
function onChange({ target }) {
  if (!(target instanceof HTMLInputElement)) return;
  if (target === rows || target === columns)
    rebuild((row, column) => view.board[row]?.[column] ?? ".");
  else if (target.files?.length) openBoardFile(target.files[0]).then(() => (target.value = ""));
  else if (target.name === "tool") rememberForm(form);
  else if (target.name) refreshGuardians();
}

/** @param {import("./picture.js").Cell | undefined} cursor */
function point(cursor) {
  view.cursor = cursor;
  element("cursor", HTMLElement).textContent = cursor
    ? `Row ${cursor.row + 1}, column ${cursor.column + 1}: ${CELL_NAMES[view.board[cursor.row][cursor.column]]}.`
    : "";
  redraw();
}

export function startGuardians() {
  recallForm(form);
  adopt(unpack(recall("board")) ?? FIRST_BOARD);
  attachEditor(canvas, {
    board: () => view.board,
    tool: () => valuesOf(form).get("tool") ?? "#",
    change: setBoard,
    point,
  });
  form.addEventListener("change", onChange);
  onClick("scatter", () => rebuild(() => (Math.random() < 0.15 ? "#" : ".")));
  onClick("fill", () => rebuild(() => "."));
  onClick("save-board", () => download(new Blob([boardText()]), "board.txt"));
  addEventListener("resize", redraw);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
}
