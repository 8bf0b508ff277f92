// Files to take away. Placements are written from the scene on screen, since a search that was
// stopped cannot be asked for again.
import { clamp, make, penOf, pngOf } from "../shared/page.js";
import { drawingOf, PIN } from "./grid.js";

/** @typedef {import("./scene.js").Scene} Scene */

const PICTURE_SIDE = 2000;
const LARGEST_CELL = 40;

/** @param {Scene} scene */
export function csvOf({ contents: { board, guardians = [] } }) {
  const lines = guardians.map(({ row, column }) => {
    const pinned = board.cells[row * board.width + column] & PIN ? 1 : 0;
    return `${row},${column},${pinned}\n`;
  });
  return new Blob(["row,column,pinned\n", lines.join("")], { type: "text/csv" });
}

/** @param {Scene} scene */
export function pictureOf(scene) {
  const { height, width } = scene.contents.board;
  const scale = clamp(Math.floor(PICTURE_SIDE / Math.max(height, width)), 1, LARGEST_CELL);
  const canvas = make("canvas", { width: width * scale, height: height * scale });
  const pen = penOf(canvas);
  pen.scale(scale, scale);
  // Markers are sized as on a screen of half the picture's side.
  const visible = { top: 0, left: 0, bottom: height - 1, right: width - 1 };
  scene.draw(pen, { scale: Math.max(scale / 2, Math.min(scale, 12)), visible });
  return pngOf(canvas);
}

/** @param {import("./grid.js").Grid} grid */
export function drawingFileOf(grid) {
  return new Blob([`${drawingOf(grid).join("\n")}\n`], { type: "text/plain" });
}
