// A canvas that shows a grid, with pan, zoom, a cursor and strokes. A frame costs no more for a
// large grid than for a small one, as long as its subject draws only what the camera sees.
import { Camera } from "./camera.js";
import { attachGestures } from "./gestures.js";
import { attachKeys } from "./keys.js";
import { element, onClick, penOf, setText } from "./page.js";

/** @typedef {import("./camera.js").Cell} Cell */
/** @typedef {{extend: (cell: Cell) => void, finish: () => void, draw: Draw}} Stroke */
/** @typedef {(pen: CanvasRenderingContext2D, camera: Camera) => void} Draw in units of cells */

/**
 * @typedef {object} Subject
 * @property {Draw} draw
 * @property {(cell: Cell | undefined) => string} point told of the cursor; returns what is there
 * @property {(cell: Cell, byPointer: boolean) => Stroke | undefined} [strokeFrom] gives none where dragging pans
 * @property {() => boolean} [drawsAtOnce] whether one press of a key is a whole stroke
 */

export const darkScheme = matchMedia("(prefers-color-scheme: dark)");

export class Viewer {
  camera = new Camera();
  /** @type {Cell | undefined} */ cursor;
  /** @type {Stroke | undefined} */ stroke;
  #frame = 0;

  /** @param {string} panel @param {Subject} subject */
  constructor(panel, subject) {
    this.panel = panel;
    this.subject = subject;
    this.canvas = element(`${panel}-canvas`, HTMLCanvasElement);
    attachGestures(this);
    attachKeys(this);
    onClick(`${panel}-zoom-in`, () => this.zoom(2));
    onClick(`${panel}-zoom-out`, () => this.zoom(1 / 2));
    onClick(`${panel}-fit`, () => this.fit());
    new ResizeObserver(() => this.#resize()).observe(this.canvas);
    darkScheme.addEventListener("change", () => this.redraw());
  }

  /** Call when the subject has changed. @param {import("./camera.js").Size} grid */
  show(grid) {
    this.camera.setGrid(grid);
    this.#setCursor(this.cursor);
  }

  /** @param {number} factor */
  zoom(factor) {
    this.camera.zoom(factor);
    if (this.cursor && document.activeElement === this.canvas) this.camera.reveal(this.cursor);
    this.redraw();
  }

  fit() {
    this.camera.fit();
    this.redraw();
  }

  /** @param {Cell | undefined} cell */
  pointAt(cell) {
    if (cell) this.stroke?.extend(cell);
    this.#setCursor(cell);
  }

  /** @param {boolean} byPointer which, unlike the keyboard, may be aimed at a symbol's edge */
  beginStroke(byPointer) {
    this.stroke = this.cursor && this.subject.strokeFrom?.(this.cursor, byPointer);
    this.redraw();
  }

  endStroke() {
    const { stroke } = this;
    this.cancelStroke();
    stroke?.finish();
  }

  cancelStroke() {
    this.stroke = undefined;
    this.redraw();
  }

  redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  /** @param {Cell | undefined} cell */
  #setCursor(cell) {
    const cursor = cell && this.camera.holds(cell) ? cell : undefined;
    const facts = this.subject.point(cursor);
    const place = cursor ? `Row ${cursor.row + 1}, column ${cursor.column + 1}: ` : "";
    setText(`${this.panel}-readout`, place + facts);
    this.cursor = cursor;
    this.redraw();
  }

  #resize() {
    const { width, height } = this.canvas.getBoundingClientRect();
    if (!width || !height) return;
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    this.camera.setScreen({ width, height });
    this.#draw();
  }

  #draw() {
    const { canvas, camera, cursor } = this;
    const pen = penOf(canvas);
    const density = canvas.width / camera.screen.width;
    pen.reset();
    pen.scale(density, density);
    pen.translate(camera.origin.x, camera.origin.y);
    pen.scale(camera.scale, camera.scale);
    this.subject.draw(pen, camera);
    this.stroke?.draw(pen, camera);
    if (!cursor) return;
    const side = Math.max(1, 7 / camera.scale);
    pen.strokeStyle = getComputedStyle(canvas).color;
    pen.lineWidth = 1.5 / camera.scale;
    pen.strokeRect(cursor.column + (1 - side) / 2, cursor.row + (1 - side) / 2, side, side);
  }
}
