// Turns mouse, touch and keyboard input on the canvas into changes of the board.
import { withSymbol } from "./board.js";

/** @typedef {import("./picture.js").Cell} Cell */
/**
 * @typedef {object} Subject
 * @property {() => string[]} board
 * @property {() => string} tool
 * @property {(board: string[]) => void} change
 * @property {(cursor: Cell | undefined) => void} point
 */

/** @type {Record<string, [number, number] | undefined>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {string[]} board @param {number} row @param {number} column @returns {Cell} */
function nearestCell(board, row, column) {
  return {
    row: Math.max(0, Math.min(board.length - 1, Math.floor(row))),
    column: Math.max(0, Math.min(board[0].length - 1, Math.floor(column))),
  };
}

/** A tool used on its own mark takes it away again. @param {Subject} subject @param {Cell} cell */
function symbolFor(subject, { row, column }) {
  return subject.board()[row][column] === subject.tool() ? "." : subject.tool();
}

/** A fast stroke skips cells, so a whole line is drawn. @param {Subject} subject @param {Cell} from @param {Cell} to @param {string} symbol */
function drawLine(subject, from, to, symbol) {
  let board = subject.board();
  const steps = Math.max(Math.abs(to.row - from.row), Math.abs(to.column - from.column), 1);
  for (let step = 0; step <= steps; step++) {
    const row = Math.round(from.row + ((to.row - from.row) * step) / steps);
    const column = Math.round(from.column + ((to.column - from.column) * step) / steps);
    if (board[row][column] !== symbol) board = withSymbol(board, row, column, symbol);
  }
  if (board !== subject.board()) subject.change(board);
}

/** @param {HTMLCanvasElement} canvas @param {Subject} subject */
function followPointer(canvas, subject) {
  let last = { row: 0, column: 0 };
  let symbol = ".";
  /** @param {PointerEvent} event */
  const cellUnder = ({ offsetX, offsetY }) => {
    const board = subject.board();
    return nearestCell(
      board,
      (offsetY / canvas.clientHeight) * board.length,
      (offsetX / canvas.clientWidth) * board[0].length,
    );
  };
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    last = cellUnder(event);
    symbol = symbolFor(subject, last);
    drawLine(subject, last, last, symbol);
  });
  canvas.addEventListener("pointermove", (event) => {
    // Pins in a line would attack each other.
    if (!canvas.hasPointerCapture(event.pointerId) || symbol === "G") return;
    drawLine(subject, last, cellUnder(event), symbol);
    last = cellUnder(event);
  });
}

/** @param {HTMLCanvasElement} canvas @param {Subject} subject */
function followKeys(canvas, subject) {
  let cursor = { row: 0, column: 0 };
  canvas.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (!step && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    const [down, right] = step ?? [0, 0];
    cursor = nearestCell(subject.board(), cursor.row + down, cursor.column + right);
    if (!step) drawLine(subject, cursor, cursor, symbolFor(subject, cursor));
    subject.point(cursor);
  });
  canvas.addEventListener("focus", () => {
    cursor = nearestCell(subject.board(), cursor.row, cursor.column);
    if (canvas.matches(":focus-visible")) subject.point(cursor);
  });
  canvas.addEventListener("blur", () => subject.point(undefined));
}

/** @param {HTMLCanvasElement} canvas @param {Subject} subject */
export function attachEditor(canvas, subject) {
  followPointer(canvas, subject);
  followKeys(canvas, subject);
}
