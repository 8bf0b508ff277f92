// Draws an image at any zoom. One that is much reduced is drawn from a copy of half its size, or
// half of that, since sampling the whole would lose thin walls and turn fine patterns into moiré.
import { make, penOf } from "./page.js";

/** @typedef {HTMLCanvasElement | ImageBitmap} Image */

/**
 * Screen pixels for an image's pixel: the least that is drawn directly, and the most that is
 * smoothed.
 */
const RATIO = { least: 0.75, smoothed: 1.5 };

/** @type {WeakMap<Image, HTMLCanvasElement>} */
const halves = new WeakMap();

/**
 * An odd side is padded, not stretched, so that each new pixel is the mean of four.
 * @param {Image} image
 */
function halfOf(image) {
  let half = halves.get(image);
  if (!half) {
    half = make("canvas", {
      width: Math.ceil(image.width / 2),
      height: Math.ceil(image.height / 2),
    });
    penOf(half).drawImage(image, 0, 0, image.width / 2, image.height / 2);
    halves.set(image, half);
  }
  return half;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Image} image
 * @param {number} side of one of its pixels, in the pen's units
 * @returns {void}
 */
export function drawScaled(pen, image, side) {
  const ratio = side * pen.getTransform().a;
  if (ratio < RATIO.least) return drawScaled(pen, halfOf(image), 2 * side);
  pen.imageSmoothingEnabled = ratio < RATIO.smoothed;
  pen.drawImage(image, 0, 0, image.width * side, image.height * side);
}
