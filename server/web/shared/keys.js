// The keyboard on a viewer: it moves a cursor, zooms and draws.

/** @typedef {import("./viewer.js").Viewer} Viewer */

const LONG_STEP = 10;

/** Rows and columns to move by. @type {Record<string, [number, number]>} */
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-Infinity, 0],
  PageDown: [Infinity, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** @type {Record<string, (viewer: Viewer) => void>} */
const ACTIONS = {
  "+": (viewer) => viewer.zoom(2),
  "=": (viewer) => viewer.zoom(2),
  "-": (viewer) => viewer.zoom(1 / 2),
  0: (viewer) => viewer.fit(),
  " ": (viewer) => {
    if (!viewer.stroke) viewer.beginStroke(false);
    else return viewer.endStroke();
    if (viewer.subject.drawsAtOnce?.()) viewer.endStroke();
  },
  Escape: (viewer) => viewer.cancelStroke(),
};

/** @param {Viewer} viewer @param {[number, number]} move @param {number} times */
function moveCursor(viewer, [down, right], times) {
  const { camera } = viewer;
  const { row, column } = viewer.cursor ?? { row: camera.visible.top, column: camera.visible.left };
  const cell = camera.nearestCell({ row: row + down * times, column: column + right * times });
  camera.reveal(cell);
  viewer.pointAt(cell);
}

/** @param {Viewer} viewer */
export function attachKeys(viewer) {
  const { canvas } = viewer;
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in MOVES) moveCursor(viewer, MOVES[event.key], event.shiftKey ? LONG_STEP : 1);
    else if (event.key in ACTIONS) ACTIONS[event.key](viewer);
    else return;
    event.preventDefault();
  });
  canvas.addEventListener("blur", () => viewer.cancelStroke());
  canvas.addEventListener("focus", () => {
    if (canvas.matches(":focus-visible")) moveCursor(viewer, [0, 0], 0);
  });
}
