// The board on screen: its scene, its legend, and what the cursor points at.
import { figure, setShown, setText } from "../shared/page.js";
import { darkScheme, Viewer } from "../shared/viewer.js";
import { hasAny, IGNORED, NO_MOUNT, PIN, WALL } from "./grid.js";
import { Scene } from "./scene.js";
import { drawsAtOnce, strokeFrom } from "./tools.js";

/** @typedef {import("../shared/camera.js").Cell} Cell */

const HINT = "Scroll or pinch to zoom.";

/** @type {Scene | undefined} */
let scene;

/** @type {Viewer} */
const viewer = new Viewer("board", {
  draw: (pen, camera) => scene?.draw(pen, camera),
  point: (cell) => (scene && cell ? `${describeCell(scene, cell)}.` : HINT),
  strokeFrom: (cell, byPointer) =>
    strokeFrom(cell, byPointer ? scene?.pins.over(cell, viewer.camera.scale) : undefined),
  drawsAtOnce,
});

/** @param {Scene} shown @param {Cell} cell */
function describeCell({ contents: { board, coverage }, guardians, faults }, cell) {
  const index = cell.row * board.width + cell.column;
  const flags = board.cells[index];
  if (flags === WALL) return "wall";
  const standing = flags & PIN ? "pin" : guardians.has(cell) && "guardian";
  const target = coverage && !standing && (coverage[index] ? "defended" : "undefended");
  const words = [
    standing || "floor",
    flags & NO_MOUNT && "no mounting",
    flags & IGNORED ? "ignored" : target,
    faults.has(cell) && "named in the error",
  ];
  return words.filter(Boolean).join(", ");
}

/** @param {Scene} shown */
function showLegend({ contents: { board, coverage }, pins, faults, undefended }) {
  setShown("legend-pin", pins.count > 0);
  setShown("legend-fault", faults.count > 0);
  setShown("legend-defended", Boolean(coverage));
  setShown("legend-undefended", undefended > 0);
  setText("legend-undefended", `${figure(undefended)} undefended`);
  setShown("legend-no-mount", hasAny(board, NO_MOUNT));
  setShown("legend-ignored", hasAny(board, IGNORED));
}

/** @param {import("./scene.js").Contents} contents */
export function showBoard(contents) {
  scene = new Scene(contents);
  showLegend(scene);
  viewer.show(contents.board);
  return scene;
}

export function shownScene() {
  return scene;
}

darkScheme.addEventListener("change", () => scene && showBoard(scene.contents));
