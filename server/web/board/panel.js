// "Solve a board": connects the controls to the work, and the work to the solver and the address.
import {
  defaultsOf,
  differences,
  numberIn,
  offerFields,
  onChange,
  setValues,
  valuesOf,
} from "../shared/form.js";
import { Job } from "../shared/job.js";
import { Keeper } from "../shared/keeper.js";
import { element, onClick, setShown, setText } from "../shared/page.js";
import { openFile, readingJob, showSource } from "./files.js";
import { FLOOR, gridOfRows, hasAny, LARGEST_SIDE, makeGrid, PIN, resized, WALL } from "./grid.js";
import * as keeping from "./keeping.js";
import { applicable, extrasFor } from "./request.js";
import { contestBoard, officeBoard } from "./samples.js";
import { solve, solveIfUnanswered, stop } from "./solving.js";
import { contestOf, proofOf } from "./summary.js";
import { editBoard, settings, steps } from "./work.js";

/** @typedef {import("./work.js").Work} Work */
/** @typedef {import("../shared/form.js").Values} Values */

const HOLE_SHARE = 0.15;
const SIDE = { least: 1, most: LARGEST_SIDE, whole: true };
const LAND_RULES = { goal: "fewest", radius: "6" };
const OFFICE_RULES = { goal: "fewest", radius: "15", walls: "sight", budget: "12" };
/** Settings that leave the problem as it is, so that its best placement still holds. */
const SEARCH_SETTINGS = ["seconds", "seed"];

const sizeForm = element("size-form", HTMLFormElement);
const sizingJob = new Job("size", sizeForm, sizeForm);
const keeper = new Keeper(steps, { ...keeping, first: contestWork, resume: solveIfUnanswered });

/** @param {Work["board"]} board @param {Values} values over the defaults @returns {Work} */
function workWith(board, values) {
  return { board, values: { ...defaultsOf(settings), ...values } };
}

function contestWork() {
  return workWith(contestBoard(), { certificate: "true" });
}

/** @param {Work} work */
function showExtras({ board, values }) {
  const used = extrasFor(board, values.goal);
  const names = Object.entries(board.extras ?? {}).map(([name, value]) => {
    const text = ["weights", "demand"].includes(name) ? name : `${name} ${value}`;
    return name in used ? text : `${text} (not used by this goal)`;
  });
  setShown("extras", names.length > 0);
  setText("extras-names", `Also from the file: ${names.join(", ")}.`);
}

/** @param {Work} work */
function showControls(work) {
  const { board, values } = work;
  const applies = applicable(values, board);
  setValues(settings, values);
  setValues(sizeForm, { rows: String(board.height), columns: String(board.width) });
  offerFields(settings, applies);
  setText("contest-rule", contestOf(values));
  setText("proof", applies.certificate && values.certificate ? proofOf(hasAny(board, PIN)) : "");
  showSource(work);
  showExtras(work);
}

function changeSettings() {
  const [work, values] = [steps.current, valuesOf(settings)];
  const changed = work ? differences(work.values, values) : [];
  if (!work || changed.length === 0) return;
  const sameProblem = changed.every((name) => SEARCH_SETTINGS.includes(name));
  steps.commit({ ...work, values, start: sameProblem ? work.start : undefined });
}

/** @param {() => number} nextCell */
function refill(nextCell) {
  editBoard(({ height, width }) => makeGrid(height, width, nextCell));
}

async function resize() {
  const size = valuesOf(sizeForm);
  editBoard((board) =>
    resized(board, numberIn(size, "rows", SIDE), numberIn(size, "columns", SIDE)),
  );
}

/** Throws where it is too large. @param {string[]} map a reply's rows, in which `#` is land */
export function workOnLand(map) {
  return workWith(gridOfRows(map, { "#": FLOOR }), LAND_RULES);
}

/** @param {Work} work */
export function open(work) {
  steps.commit(work);
}

/** @param {File[]} files */
export function openFiles([file]) {
  openFile(file);
}

export function leave() {
  keeper.leave();
  readingJob.cancel();
  sizingJob.cancel();
  stop();
}

export function resume() {
  return keeper.open();
}

/** @param {Values} address */
export function follow(address) {
  leave();
  keeper.open(address);
}

steps.onChange((work) => {
  sizingJob.cancel();
  showControls(work);
  keeper.keep();
  solve();
});
onChange(settings, changeSettings);
onChange(sizeForm, () => sizingJob.run(resize));
onClick("office-board", async () => steps.commit(workWith(await officeBoard(), OFFICE_RULES)));
onClick("contest-board", () => steps.commit(contestWork()));
onClick("fill", () => refill(() => FLOOR));
onClick("scatter", () => refill(() => (Math.random() < HOLE_SHARE ? WALL : FLOOR)));
onClick("drop-extras", () => editBoard((board) => ({ ...board, extras: undefined })));
