// How a board is kept. One that packs small goes into the address, which can then be shared. Any
// other is a draft, which holds only how its cells differ from a copy that is stored once.
import { unusual, valuesIn } from "../shared/address.js";
import { deserialise, fetchStored, serialise, storeDraft } from "../shared/drafts.js";
import { setText } from "../shared/page.js";
import { earlierBoardAt, inCells } from "./earlier.js";
import { pack, unpack } from "./packing.js";
import { settings } from "./work.js";

/** @typedef {import("./work.js").Work} Work */
/** @typedef {import("./work.js").Board} Board */
/** @typedef {import("../shared/form.js").Values} Values */
/**
 * `changes` is a flat list of triples: an index, a count, and the value of those cells.
 * @typedef {Omit<Board, "cells"> & {base: Blob, changes: number[]}} BoardRecord
 */

const LONGEST_PACKED = 1800;
const MOST_CHANGES = 30_000;
const DAMAGED = "This address is cut off or damaged, so its board cannot be shown";

/** @type {{cells: Uint8Array, blob: Blob}} */
let base = { cells: new Uint8Array(), blob: new Blob() };
/** New settings need no new draft. @type {WeakMap<Board, string>} */
const draftKeys = new WeakMap();

/** Undefined where the base is too different. @param {Uint8Array} cells */
function changesTo(cells) {
  if (cells.length !== base.cells.length) return undefined;
  const changes = [];
  for (let i = 0; i < cells.length && changes.length <= MOST_CHANGES; ) {
    const first = i++;
    if (cells[first] === base.cells[first]) continue;
    while (cells[i] === cells[first]) i++;
    changes.push(first, i - first, cells[first]);
  }
  return changes.length <= MOST_CHANGES ? changes : undefined;
}

/** @param {Board} board @returns {BoardRecord} */
function recordOfBoard({ height, width, cells, extras }) {
  const changes = changesTo(cells);
  if (!changes) base = { cells, blob: new Blob([cells.slice()]) };
  return { height, width, extras, base: base.blob, changes: changes ?? [] };
}

/** @param {BoardRecord} record @returns {Promise<Board>} */
async function boardOfRecord({ base: blob, changes, ...others }) {
  base = { cells: new Uint8Array(await blob.arrayBuffer()), blob };
  const cells = base.cells.slice();
  for (let i = 0; i < changes.length; i += 3)
    cells.fill(changes[i + 2], changes[i], changes[i] + changes[i + 1]);
  return { ...others, cells };
}

/**
 * A placement is noted as the steps from each guardian's cell to the next, which are short.
 * @param {Work} work
 */
export function recordOf({ board, values, start }) {
  const cells = start?.map(([row, column]) => row * board.width + column);
  const strides = cells?.map((cell, i) => cell - (cells[i - 1] ?? 0));
  return { board: recordOfBoard(board), values, strides };
}

/** @param {ReturnType<typeof recordOf>} record @returns {Promise<Work>} */
export async function workOf({ board, values, strides }) {
  let cell = 0;
  const start = strides?.map((stride) => {
    cell += stride;
    return [Math.floor(cell / board.width), cell % board.width];
  });
  return { board: await boardOfRecord(board), values, start };
}

/** @param {Board} board @returns {Promise<Values>} */
async function placeOf(board) {
  const plain = Object.keys(board.extras ?? {}).length === 0;
  const grid = plain && (await pack(board, LONGEST_PACKED));
  if (grid) return { grid };
  const draft = draftKeys.get(board) ?? (await storeDraft(recordOfBoard(board)));
  draftKeys.set(board, draft);
  return { draft };
}

/** The board comes last, so that an address cut off anywhere is noticed. @param {Work} work */
export async function addressOf({ board, values }) {
  // The tab's note is written with no time to store a base, so that is done now.
  const [place] = await Promise.all([placeOf(board), serialise(recordOfBoard(board)).stored]);
  const sharing = place.grid
    ? "The page's address holds this board, so you can share it."
    : "This board is kept in this browser. To share it, send the request.";
  setText("sharing", sharing);
  return { ...unusual(settings, values), ...place };
}

/** Release 1.1 stored the board itself. @param {string} key @returns {Promise<Board>} */
async function fetchDraft(key) {
  const stored = await fetchStored(key);
  const { height, width, cells, extras, uncut } =
    typeof stored === "string" ? await boardOfRecord(await deserialise(stored)) : stored;
  const board = { height, width, cells, extras, uncut: uncut && [uncut] };
  draftKeys.set(board, key);
  return board;
}

/** @param {Values} address @returns {Promise<Work>} */
export async function workAt(address) {
  const draft = address.draft && (await fetchDraft(address.draft));
  try {
    const board = draft || (await (address.grid ? unpack(address.grid) : earlierBoardAt(address)));
    return { board, values: valuesIn(settings, inCells(address)) };
  } catch {
    throw new Error(DAMAGED);
  }
}
