// The user's work: a board with its settings.
import { element } from "../shared/page.js";
import { Steps } from "../shared/steps.js";

/** @typedef {import("./grid.js").Board} Board */
/** @typedef {import("../shared/form.js").Values} Values */

/**
 * @typedef {object} Work
 * @property {Board} board
 * @property {Values} values of the settings form
 * @property {number[][]} [start] the best placement known, which a search begins from
 * @property {Source} [source] until the board is edited, which another reading would undo
 */

/** @typedef {{file: File, options: Values, isPicture: boolean}} Source a file, and how it was read */

export const settings = element("board-form", HTMLFormElement);

/** @type {Steps<Work>} */
export const steps = new Steps("board", ({ board }) => board.cells.length);

/** @param {(board: Board) => Board} change */
export function editBoard(change) {
  const work = steps.current;
  if (work) steps.commit({ board: change(work.board), values: work.values });
}
