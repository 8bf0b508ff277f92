// Images that are made once for a scene, so that a frame only has to copy them.
import { make, penOf } from "../shared/page.js";
import { FLOOR, IGNORED, NO_MOUNT, PIN } from "./grid.js";
import { channelsOf } from "./palette.js";

/** @typedef {import("./grid.js").Grid} Grid */

const NO_MOUNT_TINT = 0.3;

/** @param {number[]} channels */
function pixelOf([red, green, blue]) {
  return new Uint32Array(Uint8Array.of(red, green, blue, 255).buffer)[0];
}

/** A pixel for each cell. @param {Grid} grid @param {(pixels: Uint32Array) => void} fill */
function imageOf({ height, width }, fill) {
  const canvas = make("canvas", { height, width });
  const image = new ImageData(width, height);
  fill(new Uint32Array(image.data.buffer));
  penOf(canvas).putImageData(image, 0, 0);
  return canvas;
}

/**
 * The pixel for each set of flags.
 * @param {string} target the colour of floor that is not ignored
 */
function pixelsFor(target) {
  const tint = channelsOf("no-mount");
  return Uint32Array.from({ length: 2 * PIN }, (_, cell) => {
    const plain = channelsOf(cell & IGNORED ? "ignored" : cell & FLOOR ? target : "wall");
    const share = cell & NO_MOUNT ? NO_MOUNT_TINT : 0;
    return pixelOf(plain.map((channel, i) => channel + share * (tint[i] - channel)));
  });
}

/** @param {Grid} grid @param {Uint8Array | undefined} coverage */
export function groundImage(grid, coverage) {
  const reached = pixelsFor("defended");
  const unreached = pixelsFor(coverage ? "undefended" : "floor");
  const { cells } = grid;
  return imageOf(grid, (pixels) => {
    for (let i = 0; i < cells.length; i++)
      pixels[i] = (coverage?.[i] ? reached : unreached)[cells[i]];
  });
}

/** @param {Grid} grid @param {Uint8Array} mask @param {string} colour */
export function maskImage(grid, mask, colour) {
  const pixel = pixelOf(channelsOf(colour));
  return imageOf(grid, (pixels) => {
    for (let i = 0; i < mask.length; i++) pixels[i] = mask[i] * pixel;
  });
}
