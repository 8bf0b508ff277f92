// Opens files, and reads the board's file again when the options for reading it change.
import {
  checkChoices,
  defaultsOf,
  offerFields,
  onChange,
  setValues,
  valuesOf,
} from "../shared/form.js";
import { Job } from "../shared/job.js";
import { element, setText } from "../shared/page.js";
import { firstOptions, inspect, read } from "./reading.js";
import { settings, steps } from "./work.js";

/** @typedef {import("../shared/form.js").Values} Values */
/** @typedef {import("./work.js").Source} Source */

const form = element("file-form", HTMLFormElement);
export const readingJob = new Job("file", form, element("board-stage", HTMLElement));

/** The file whose options are on show. It is not the board's while it cannot be read. @type {Source | undefined} */
let offered;
/** @type {import("./work.js").Board | undefined} */
let shownBoard;

/** @param {Source | undefined} source */
function showOptions(source) {
  offered = source;
  form.hidden = !source;
  if (!source) return;
  const { file, options, isPicture } = source;
  setText("file-name", file.name);
  setValues(form, options);
  offerFields(form, { cell: isPicture, threshold: isPicture, invert: isPicture });
  offerFields(form, { open: !isPicture, open_values: !isPicture });
}

/** A reading that is under way outlasts new settings, but not another board. @param {import("./work.js").Work} work */
export function showSource({ board, source }) {
  if (board === shownBoard) return;
  shownBoard = board;
  readingJob.cancel();
  showOptions(source);
}

/** @param {File} file @param {Values} [given] options for reading it */
export function openFile(file, given) {
  /** @param {import("../shared/service.js").Call} call */
  async function task(call) {
    const contents = await inspect(file);
    call.signal.throwIfAborted();
    const options = given ?? { ...defaultsOf(form), ...firstOptions(contents) };
    const source = { file, options, isPicture: Boolean(contents.side) };
    showOptions(source);
    const { board, values: own, start } = await read(source, contents, call);
    const isNew = steps.current?.source?.file !== file;
    const values = own && isNew ? { ...defaultsOf(settings), ...own } : valuesOf(settings);
    checkChoices(settings, values);
    steps.commit({ board, values, start, source });
  }
  readingJob.run(task, { subject: file.name });
}

onChange(form, () => offered && openFile(offered.file, valuesOf(form)));
