// A board is a grid of cells with its layers. It is never changed in place.

/** @typedef {import("../shared/camera.js").Cell} Cell */
/**
 * @typedef {{height: number, width: number, cells: Uint8Array}} Grid cells by rows, as the flags below
 */

/**
 * @typedef {object} Additions
 * @property {Record<string, unknown>} [extras] members of an opened request that have no control
 * @property {Grid[]} [uncut] what it held before rows or columns were taken off, latest first
 * @typedef {Grid & Additions} Board
 */

export const WALL = 0;
export const FLOOR = 1;
export const NO_MOUNT = 2;
export const IGNORED = 4;
export const PIN = 8;
export const LARGEST_SIDE = 4096;
const MOST_CELLS = 2048 * 2048;

/**
 * @param {number} height
 * @param {number} width
 * @param {(row: number, column: number) => number} cellAt
 * @returns {Grid}
 */
export function makeGrid(height, width, cellAt) {
  if (Math.max(height, width) > LARGEST_SIDE || height * width > MOST_CELLS)
    throw new Error(
      `A board of ${height} × ${width} is too large for this page, which holds as many cells as ` +
        `2048 × 2048, and ${LARGEST_SIDE} a side. The API and the command take more`,
    );
  const cells = new Uint8Array(height * width);
  for (let row = 0, i = 0; row < height; row++)
    for (let column = 0; column < width; column++) cells[i++] = cellAt(row, column);
  return { height, width, cells };
}

/**
 * Undefined off the grid.
 * @param {Grid} grid
 * @param {number} row
 * @param {number} column
 */
export function cellOf({ height, width, cells }, row, column) {
  const inside = row >= 0 && column >= 0 && row < height && column < width;
  return inside ? cells[row * width + column] : undefined;
}

/** @param {string[]} rows @param {Record<string, number>} meanings other characters are walls */
export function gridOfRows(rows, meanings = { ".": FLOOR, G: FLOOR | PIN }) {
  return makeGrid(
    rows.length,
    rows[0].length,
    (row, column) => meanings[rows[row][column]] ?? WALL,
  );
}

/** @param {Grid} grid @param {(cell: number) => string} symbolOf */
export function rowsOf({ height, width, cells }, symbolOf) {
  const codes = Array.from({ length: 2 * PIN }, (_, cell) => symbolOf(cell).charCodeAt(0));
  const text = new TextDecoder().decode(cells.map((cell) => codes[cell]));
  return Array.from({ length: height }, (_, row) => text.slice(row * width, (row + 1) * width));
}

/** The board as a drawing. @param {Grid} grid */
export function drawingOf(grid) {
  return rowsOf(grid, (cell) => (cell & PIN ? "G" : cell & FLOOR ? "." : "#"));
}

/** @param {Grid} grid @param {number} flags */
export function hasAny({ cells }, flags) {
  return cells.some((cell) => cell & flags);
}

/** @param {Grid} grid @param {number} flag @returns {Cell[]} */
export function cellsWith({ width, cells }, flag) {
  const found = [];
  for (let i = 0; i < cells.length; i++)
    if (cells[i] & flag) found.push({ row: Math.floor(i / width), column: i % width });
  return found;
}

/**
 * Rows and columns that are taken off come back as they were.
 * @param {Board} board
 * @param {number} height
 * @param {number} width
 * @returns {Board}
 */
export function resized(board, height, width) {
  const earlier = [{ ...board, uncut: undefined }, ...(board.uncut ?? [])];
  const grid = makeGrid(height, width, (row, column) => {
    const holder = earlier.find((old) => row < old.height && column < old.width);
    return (holder && cellOf(holder, row, column)) ?? FLOOR;
  });
  const uncut = earlier.filter((old) => old.height > height || old.width > width);
  return { ...board, ...grid, uncut };
}
