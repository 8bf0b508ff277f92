// What is drawn on cells only when they are large enough: hatching, grid lines and the proof.

import { NO_MOUNT } from "./grid.js";
import { colourOf } from "./palette.js";
import { stamp } from "./stamp.js";

/** @typedef {import("./markers.js").View} View */
/** @typedef {import("./grid.js").Grid} Grid */
/** @typedef {CanvasRenderingContext2D} Pen */

const LEAST_PIXELS = { hatching: 4, lines: 9, proof: 12 };

/** The marks of a certificate, about the centre of the cell that has the mark. */
const PIECES = {
  ">": "M0-.41H1a.41 .41 0 0 1 0 .82H0a.41 .41 0 0 1 0-.82",
  v: "M.41 0V1a.41 .41 0 0 1-.82 0V0a.41 .41 0 0 1 .82 0",
  ".": "M.41 0a.41 .41 0 0 1-.82 0a.41 .41 0 0 1 .82 0",
  x: "M-.15-.15l.3 .3M.15-.15l-.3 .3",
};

/** @param {View["visible"]} box @param {(row: number, column: number) => unknown} wanted */
function cellsIn({ top, left, bottom, right }, wanted) {
  const found = [];
  for (let row = top; row <= bottom; row++)
    for (let column = left; column <= right; column++)
      if (wanted(row, column)) found.push({ row, column });
  return found;
}

/**
 * Each stroke runs through as many cells as it can.
 * @param {Pen} pen
 * @param {View} view
 * @param {Grid} grid
 */
function drawHatching(pen, { scale, visible }, { width, cells }) {
  const { top, left, bottom, right } = visible;
  /** @type {(row: number, column: number) => boolean} */
  const hatched = (row, column) =>
    row >= top && column <= right && Boolean(cells[row * width + column] & NO_MOUNT);
  /** @type {(row: number, column: number) => boolean} */
  const starts = (row, column) =>
    (row + column) % 2 === 0 &&
    hatched(row, column) &&
    (row === bottom || column === left || !hatched(row + 1, column - 1));
  pen.beginPath();
  for (const { row, column } of cellsIn(visible, starts)) {
    let length = 1;
    while (hatched(row - length, column + length)) length++;
    pen.moveTo(column, row + 1);
    pen.lineTo(column + length, row + 1 - length);
  }
  pen.strokeStyle = colourOf("no-mount");
  pen.lineWidth = 1 / scale;
  pen.stroke();
}

/** @param {Pen} pen @param {View} view */
function drawLines(pen, { scale, visible: { top, left, bottom, right } }) {
  pen.fillStyle = `${colourOf("ink")}1c`;
  for (let row = top; row <= bottom; row++) pen.fillRect(left, row, right + 1 - left, 1 / scale);
  for (let x = left; x <= right; x++) pen.fillRect(x, top, 1 / scale, bottom + 1 - top);
}

/**
 * A domino may start just out of view.
 * @param {Pen} pen
 * @param {View} view
 * @param {string[]} certificate
 */
function drawProof(pen, { visible }, certificate) {
  const box = { ...visible, top: visible.top - 1, left: visible.left - 1 };
  for (const [mark, path] of Object.entries(PIECES)) {
    const cells = cellsIn(box, (row, column) => certificate[row]?.[column] === mark);
    stamp(pen, cells, 1.5, (shape) => {
      shape.fillStyle = colourOf("domino");
      shape.strokeStyle = colourOf("domino-edge");
      shape.lineWidth = 0.05;
      shape.fill(new Path2D(path));
      shape.stroke(new Path2D(path));
    });
  }
}

/** @param {Pen} pen @param {View} view @param {Grid} grid @param {string[]} [certificate] */
export function drawDetails(pen, view, grid, certificate) {
  if (view.scale >= LEAST_PIXELS.hatching) drawHatching(pen, view, grid);
  if (view.scale >= LEAST_PIXELS.lines) drawLines(pen, view);
  if (view.scale >= LEAST_PIXELS.proof && certificate) drawProof(pen, view, certificate);
}
