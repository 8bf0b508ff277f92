// A board is an array of row strings: "." a cell, "#" removed, "G" a pinned guardian.

export const LARGEST_SIDE = 1024;
const SYMBOLS = ".#G";
const DIGITS = "abcdefghijklmnopqrstuvwxyz0";

export const FIRST_BOARD = [
  "##.......##.....",
  "#........##.....",
  "....#...........",
  "...###......#...",
  "....#.......#...",
  "........G...###.",
  "................",
  "..##.....#......",
  "..##.....#.....#",
  ".........#....##",
];

/** @param {number} height @param {number} width @param {(row: number, column: number) => string} symbolAt */
export function makeBoard(height, width, symbolAt) {
  return Array.from({ length: height }, (_, row) =>
    Array.from({ length: width }, (_, column) => symbolAt(row, column)).join(""),
  );
}

/** @param {string[]} board @param {number} row @param {number} column @param {string} symbol */
export function withSymbol(board, row, column, symbol) {
  return board.with(row, board[row].slice(0, column) + symbol + board[row].slice(column + 1));
}

/** Three cells to a character, for the URL. @param {string[]} board */
export function pack(board) {
  const digits = board
    .join("")
    .replace(/.{1,3}/g, (three) =>
      DIGITS.charAt(
        [...three].reduce((sum, symbol, i) => sum + SYMBOLS.indexOf(symbol) * 3 ** i, 0),
      ),
    );
  return `${board.length}-${board[0].length}-${digits}`;
}

/** Returns null unless `text` came from pack. @param {string | null} text */
export function unpack(text) {
  const [, rows, columns, digits] = /^([1-9]\d*)-([1-9]\d*)-([a-z0]+)$/.exec(text ?? "") ?? [];
  const height = Number(rows),
    width = Number(columns);
  if (Math.max(height, width) > LARGEST_SIDE || digits?.length !== Math.ceil((height * width) / 3))
    return null;
  return makeBoard(height, width, (row, column) => {
    const cell = row * width + column;
    return SYMBOLS[Math.floor(DIGITS.indexOf(digits[Math.floor(cell / 3)]) / 3 ** (cell % 3)) % 3];
  });
}

/**
 * The board in a file, from the server's placement on it. A reply does not tell pins from other
 * guardians, so they are taken from the file's own rows where it is a drawing of this board.
 * @param {string[]} placement
 * @param {string} text
 */
export function boardOfFile(placement, text) {
  const board = placement.map((row) => row.replaceAll("G", "."));
  const drawn = (text.match(/[.#G]+/g) ?? []).filter((row) => row.length === board[0].length);
  const same =
    drawn.length === board.length && drawn.every((row, i) => row.replaceAll("G", ".") === board[i]);
  return same && !/^\s*type\s/.test(text) ? drawn : board;
}
