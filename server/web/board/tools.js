// The painting tools. A stroke is a list of boxes, which is shown as it grows and applied as it
// ends.
import { onChange, valuesOf } from "../shared/form.js";
import { element } from "../shared/page.js";
import { cellOf, FLOOR, IGNORED, NO_MOUNT, PIN, WALL } from "./grid.js";
import { colourOf } from "./palette.js";
import { editBoard, steps } from "./work.js";

/** @typedef {import("../shared/camera.js").Cell} Cell */
/** @typedef {import("../shared/camera.js").Box} Box */
/** @typedef {{colour: string, paint: (cell: number) => number}} Tool */

/** @type {Record<string, Tool>} */
const TOOLS = {
  wall: { colour: "wall", paint: () => WALL },
  floor: { colour: "floor", paint: () => FLOOR },
  "no-mount": { colour: "no-mount", paint: (cell) => cell && cell | NO_MOUNT },
  ignore: { colour: "ignored", paint: (cell) => cell && cell | IGNORED },
  pin: { colour: "pin", paint: (cell) => cell && cell | PIN },
};
/** @type {Tool} */
const UNPIN = { colour: "floor", paint: (cell) => cell & ~PIN };

const form = element("board-tools", HTMLFormElement);

/**
 * A square brush at each cell of a line.
 * @param {Cell} from
 * @param {Cell} to
 * @param {number} size
 * @returns {Box[]}
 */
function lineOf(from, to, size) {
  const [down, across] = [to.row - from.row, to.column - from.column];
  const steps = Math.max(Math.abs(down), Math.abs(across));
  return Array.from({ length: steps + 1 }, (_, i) => {
    const top = from.row + Math.round((down * i) / (steps || 1)) - Math.floor(size / 2);
    const left = from.column + Math.round((across * i) / (steps || 1)) - Math.floor(size / 2);
    return { top, left, bottom: top + size - 1, right: left + size - 1 };
  });
}

/** @param {Cell} a @param {Cell} b @returns {Box} */
function rectangleOf(a, b) {
  const [top, bottom] = [Math.min(a.row, b.row), Math.max(a.row, b.row)];
  return { top, bottom, left: Math.min(a.column, b.column), right: Math.max(a.column, b.column) };
}

/** @param {import("./grid.js").Board} grid @param {Tool} tool @param {Box[]} boxes */
function painted(grid, { paint }, boxes) {
  const { height, width } = grid;
  const cells = grid.cells.slice();
  for (const { top, left, bottom, right } of boxes)
    for (let row = Math.max(top, 0); row <= Math.min(bottom, height - 1); row++)
      for (let column = Math.max(left, 0); column <= Math.min(right, width - 1); column++)
        cells[row * width + column] = paint(cells[row * width + column]);
  return { ...grid, cells };
}

/** @param {CanvasRenderingContext2D} pen @param {Tool} tool @param {Box[]} boxes */
function drawBoxes(pen, tool, boxes) {
  pen.beginPath();
  for (const { top, left, bottom, right } of boxes)
    pen.rect(left, top, right - left + 1, bottom - top + 1);
  pen.fillStyle = `${colourOf(tool.colour)}cc`;
  pen.fill();
}

/** A stroke that changes no cell is no step to undo. @param {Tool} tool @param {Box[]} boxes */
function apply(tool, boxes) {
  const board = steps.current?.board;
  const after = board && painted(board, tool, boxes);
  if (after?.cells.some((cell, i) => cell !== board?.cells[i])) editBoard(() => after);
}

/**
 * A pin stroke that starts on a pin takes pins away.
 * @param {Cell} pressed
 * @param {Cell | undefined} pin the one whose symbol was pressed, which may be larger than its cell
 * @returns {import("../shared/viewer.js").Stroke | undefined}
 */
export function strokeFrom(pressed, pin) {
  const board = steps.current?.board;
  const { tool: name, stroke: shape, size: chosenSize } = valuesOf(form);
  if (!board || !(name in TOOLS)) return undefined;
  const first = (name === "pin" && pin) || pressed;
  const onPin = (cellOf(board, first.row, first.column) ?? WALL) & PIN;
  const tool = name === "pin" && onPin ? UNPIN : TOOLS[name];
  const size = name === "pin" ? 1 : Number(chosenSize);
  let [last, boxes] = [
    first,
    shape === "rectangle" ? [rectangleOf(first, first)] : lineOf(first, first, size),
  ];
  return {
    extend(cell) {
      if (shape === "brush") boxes.push(...lineOf(last, cell, size));
      else boxes = shape === "line" ? lineOf(first, cell, size) : [rectangleOf(first, cell)];
      last = cell;
    },
    draw: (pen) => drawBoxes(pen, tool, boxes),
    finish: () => apply(tool, boxes),
  };
}

export function drawsAtOnce() {
  return valuesOf(form).stroke === "brush";
}

onChange(form, () => {
  element("board-canvas", HTMLElement).classList.toggle("painting", valuesOf(form).tool in TOOLS);
});
