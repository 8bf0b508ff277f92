// Reads the addresses that releases 1.0 and 1.1 wrote.
import { FLOOR, makeGrid, PIN, WALL } from "./grid.js";
import { unpack } from "./packing.js";
import { contestBoard, officeBoard } from "./samples.js";

/** @typedef {import("../shared/form.js").Values} Values */

/**
 * Release 1.0 held three cells to a character. Throws unless the text is whole.
 * @param {string} text
 */
function unpackTernary(text) {
  const [, height, width, digits] = /^([1-9]\d*)-([1-9]\d*)-([a-z0]+)$/.exec(text) ?? [];
  if (digits?.length !== Math.ceil((Number(height) * Number(width)) / 3))
    throw new Error("not a grid");
  return makeGrid(Number(height), Number(width), (row, column) => {
    const index = row * Number(width) + column;
    const three = "abcdefghijklmnopqrstuvwxyz0".indexOf(digits[Math.floor(index / 3)]);
    return [FLOOR, WALL, FLOOR | PIN][Math.floor(three / 3 ** (index % 3)) % 3];
  });
}

/** 1.1 wrote `plan`. 1.0 wrote `board`, or nothing for the contest board. @param {Values} address */
export async function earlierBoardAt({ panel = "guardians", plan, board }) {
  if (plan) return plan === "sample" ? officeBoard() : unpack(plan);
  return panel === "guardians" && board === undefined ? contestBoard() : unpackTernary(board);
}

/** 1.1 gave distances in metres where it had a cell's side. @param {Values} address @returns {Values} */
export function inCells(address) {
  const { metres, radius = "1", spacing = "" } = address;
  if (!(Number(metres) > 0)) return address;
  /** The API reads six decimals. @param {string} text */
  const cells = (text) =>
    Number(text) ? String(+(Number(text) / Number(metres)).toFixed(6)) : text;
  return { ...address, radius: cells(radius), spacing: cells(spacing) };
}
