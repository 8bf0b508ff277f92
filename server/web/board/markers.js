// Symbols on cells: guardians, pins and faults. They stay large enough to see at any zoom.
import { drawScaled } from "../shared/mipmap.js";
import { maskImage } from "./images.js";
import { colourOf } from "./palette.js";
import { stamp } from "./stamp.js";

/** @typedef {import("../shared/camera.js").Cell} Cell */
/** @typedef {{scale: number, visible: import("../shared/camera.js").Box}} View */
/**
 * @typedef {object} Look
 * @property {(radius: number) => string} path in SVG's notation
 * @property {number} cells its radius
 * @property {number} pixels the least radius, where there is room for it
 * @property {boolean} [hollow]
 */

/**
 * More in view than this would be slow to draw and too small to tell apart: each is then a square.
 */
const MOST_SYMBOLS = 2500;

/** @type {Look["path"]} */
const circle = (r) => `M${r} 0A${r} ${r} 0 0 0 ${-r} 0A${r} ${r} 0 0 0 ${r} 0`;
/** @type {Look["path"]} */
const diamond = (r) => `M${r} 0L0 ${r}L${-r} 0L0 ${-r}Z`;

/** @type {Record<string, Look>} */
const LOOKS = {
  guardian: { path: circle, cells: 0.3, pixels: 6 },
  pin: { path: diamond, cells: 0.42, pixels: 8 },
  fault: { path: circle, cells: 0.56, pixels: 11, hollow: true },
};

export class Markers {
  /** @type {HTMLCanvasElement | undefined} */
  #squares;

  /** @param {import("./grid.js").Grid} grid @param {Cell[]} cells @param {keyof LOOKS} kind */
  constructor(grid, cells, kind) {
    this.grid = grid;
    this.kind = kind;
    this.count = cells.length;
    this.mask = new Uint8Array(cells.length && grid.cells.length);
    for (const { row, column } of cells) this.mask[row * grid.width + column] = 1;
  }

  /** @param {Cell} cell */
  has({ row, column }) {
    return this.mask[row * this.grid.width + column] === 1;
  }

  /** In cells. @param {number} scale */
  #radiusAt(scale) {
    const { cells, pixels } = LOOKS[this.kind];
    const room = 0.2 * Math.sqrt(this.grid.cells.length / this.count);
    return Math.max(cells, Math.min(pixels / scale, room));
  }

  /** The nearest whose symbol is drawn over a cell. @param {Cell} cell @param {number} scale */
  over({ row, column }, scale) {
    const most = Math.floor(this.#radiusAt(scale) + 0.5);
    const [top, left] = [Math.max(row - most, 0), Math.max(column - most, 0)];
    const right = Math.min(column + most, this.grid.width - 1);
    /** @param {Cell} other */
    const distance = (other) => Math.hypot(other.row - row, other.column - column);
    const near = this.#within({ top, left, bottom: row + most, right });
    return near?.sort((a, b) => distance(a) - distance(b))[0];
  }

  /** Undefined where there are too many. @param {View["visible"]} box */
  #within({ top, left, bottom, right }) {
    const found = [];
    for (let row = top; row <= bottom && found.length <= MOST_SYMBOLS; row++) {
      const start = row * this.grid.width;
      const line = this.mask.subarray(start, start + right + 1);
      for (let at = line.indexOf(1, left); at >= 0; at = line.indexOf(1, at + 1))
        found.push({ row, column: at });
    }
    return found.length <= MOST_SYMBOLS ? found : undefined;
  }

  /** @param {CanvasRenderingContext2D} pen @param {View} view */
  draw(pen, { scale, visible }) {
    const shown = this.#within(visible);
    if (!shown) {
      this.#squares ??= maskImage(this.grid, this.mask, this.kind);
      return drawScaled(pen, this.#squares, 1);
    }
    const { path, hollow } = LOOKS[this.kind];
    const radius = this.#radiusAt(scale);
    stamp(pen, shown, 1.3 * radius, (shape) => {
      const outline = new Path2D(path(radius));
      shape.fillStyle = colourOf(this.kind);
      shape.strokeStyle = colourOf(hollow ? this.kind : "marker-edge");
      shape.lineWidth = Math.min(radius / 3, (hollow ? 3 : 1.5) / scale);
      if (!hollow) shape.fill(outline);
      shape.stroke(outline);
    });
  }
}
