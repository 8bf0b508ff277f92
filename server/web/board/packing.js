// A grid as text for an address.
import { FLOOR, makeGrid, PIN, WALL } from "./grid.js";

/** @typedef {import("./grid.js").Grid} Grid */

/**
 * Undefined as soon as more than `most` bytes come out.
 * @param {BlobPart} bytes
 * @param {CompressionStream | DecompressionStream} coder
 * @param {number} most
 */
async function through(bytes, coder, most) {
  const reader = new Blob([bytes]).stream().pipeThrough(coder).getReader();
  const chunks = [];
  for (let length = 0; length <= most; ) {
    const { value, done } = await reader.read();
    if (done) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    chunks.push(value);
    length += value.length;
  }
  return undefined;
}

/**
 * Undefined where the text would be longer than `longest`.
 * @param {Grid} grid
 * @param {number} longest
 */
export async function pack({ height, width, cells }, longest) {
  const bytes = await through(cells.slice(), new CompressionStream("deflate"), (3 * longest) / 4);
  if (!bytes) return undefined;
  const base64 = btoa(String.fromCharCode(...bytes));
  return `${height}-${width}-${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * Throws unless the text is whole, which the checksum of its compression shows.
 * @param {string} text
 */
export async function unpack(text) {
  const [, height, width, digits] = /^([1-9]\d*)-([1-9]\d*)-([\w-]+)$/.exec(text) ?? [];
  const binary = atob(digits.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  const grid = makeGrid(Number(height), Number(width), () => WALL);
  const cells = await through(bytes, new DecompressionStream("deflate"), grid.cells.length);
  const valid = cells?.every((cell) => cell === WALL || (cell & FLOOR && cell < 2 * PIN));
  if (!valid || cells?.length !== grid.cells.length) throw new Error("not a grid");
  return { ...grid, cells };
}
