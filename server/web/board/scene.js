// A board with a placement on it, ready to be drawn at any zoom.
import { drawScaled } from "../shared/mipmap.js";
import { drawDetails } from "./details.js";
import { cellsWith, FLOOR, IGNORED, PIN } from "./grid.js";
import { groundImage } from "./images.js";
import { Markers } from "./markers.js";

/** @typedef {import("../shared/camera.js").Cell} Cell */

/**
 * @typedef {object} Contents
 * @property {import("./grid.js").Board} board
 * @property {Cell[]} [guardians]
 * @property {Uint8Array} [coverage] 1 for each cell that the server says is defended
 * @property {string[]} [certificate]
 * @property {Cell[]} [faults]
 */

export class Scene {
  targets = 0;
  undefended = 0;

  /** @param {Contents} contents */
  constructor(contents) {
    const { board, guardians = [], coverage, faults = [] } = contents;
    const { cells, width } = board;
    this.contents = contents;
    this.ground = groundImage(board, coverage);
    const placed = guardians.filter(({ row, column }) => !(cells[row * width + column] & PIN));
    this.guardians = new Markers(board, placed, "guardian");
    this.pins = new Markers(board, cellsWith(board, PIN), "pin");
    this.faults = new Markers(board, faults, "fault");
    for (let i = 0; coverage && i < cells.length; i++) {
      if ((cells[i] & (FLOOR | IGNORED)) !== FLOOR) continue;
      this.targets++;
      this.undefended += 1 - coverage[i];
    }
  }

  /** @param {CanvasRenderingContext2D} pen @param {import("./markers.js").View} view */
  draw(pen, view) {
    drawScaled(pen, this.ground, 1);
    drawDetails(pen, view, this.contents.board, this.contents.certificate);
    for (const markers of [this.guardians, this.pins, this.faults]) markers.draw(pen, view);
  }
}
