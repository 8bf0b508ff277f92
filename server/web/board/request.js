// The JSON request for a board and its settings, and the settings in such a request.
import { numberIn } from "../shared/form.js";
import { drawingOf, FLOOR, hasAny, IGNORED, NO_MOUNT, rowsOf } from "./grid.js";

/** @typedef {import("../shared/form.js").Values} Values */
/** @typedef {import("./grid.js").Board} Board */
/** @typedef {Record<string, unknown>} Request */

const EFFORT_PER_SECOND = 1000;
/** Members that are fields of the form under the same name. */
const FIELDS = ["goal", "radius", "budget", "spacing", "walls", "shape", "neighbors", "seed"];
/** Members that change no placement. */
const PRESENTATION = ["format", "include", "scale", "threads", "note"];
const COUNT = { least: 0, whole: true };
const DISTANCE = { least: 0, most: 64 };

/** Which fields the API takes beside the others. @param {Values} values @param {Board} board */
export function applicable({ goal, spacing, walls, neighbors }, board) {
  const measures = goal !== "most" || spacing !== "";
  const exact = !measures && neighbors === "4";
  return {
    radius: goal !== "most",
    budget: goal === "cover",
    walls: measures,
    shape: measures && walls !== "walk",
    certificate: exact && !board.extras?.weights && !hasAny(board, NO_MOUNT),
    seconds: !exact,
    seed: !exact,
  };
}

/**
 * The floor that lacks a flag, as a layer; none where that is all of it.
 * @param {Board} board
 * @param {number} flag
 */
function layerWithout(board, flag) {
  if (!hasAny(board, flag)) return undefined;
  return rowsOf(board, (cell) => (cell & FLOOR && !(cell & flag) ? "." : "#"));
}

/** The members of an opened request that go with a goal. @param {Board} board @param {string} goal */
export function extrasFor(board, goal) {
  const unused = goal === "cover" ? "weights" : "demand";
  return Object.fromEntries(Object.entries(board.extras ?? {}).filter(([name]) => name !== unused));
}

/** An effort, unlike a time limit, gives the same placement on every run. @param {Values} values */
function effortOf(values) {
  return Math.round(EFFORT_PER_SECOND * numberIn(values, "seconds", { least: 0.001, most: 1000 }));
}

/**
 * What the API would assume is left undefined. Throws a FieldError for a value that cannot be used.
 * @param {Board} board
 * @param {Values} values
 * @returns {Request}
 */
export function requestFor(board, values) {
  const { goal } = values;
  const applies = applicable(values, board);
  const radius = applies.radius ? numberIn(values, "radius", DISTANCE) : 1;
  return {
    goal,
    radius: radius === 1 ? undefined : radius,
    budget: applies.budget ? numberIn(values, "budget", COUNT) : undefined,
    spacing: values.spacing ? numberIn(values, "spacing", DISTANCE) : undefined,
    walls: applies.walls && values.walls !== "ignore" ? values.walls : undefined,
    shape: (applies.shape && values.shape) || undefined,
    neighbors: values.neighbors === "8" ? 8 : undefined,
    certificate: (applies.certificate && values.certificate === "true") || undefined,
    effort: applies.seconds ? effortOf(values) : undefined,
    seed: applies.seed && values.seed ? numberIn(values, "seed", COUNT) : undefined,
    ...extrasFor(board, goal),
    grid: drawingOf(board),
    sites: layerWithout(board, NO_MOUNT),
    targets: applies.radius ? layerWithout(board, IGNORED) : undefined,
  };
}

/** A row of a grid to a line, so that the file reads as a drawing. @param {Request} request */
export function textOf(request) {
  const members = Object.entries(request).filter(([, value]) => value !== undefined);
  const lines = members.map(([name, value]) => {
    const rows =
      Array.isArray(value) && name !== "start" && value.map((row) => JSON.stringify(row));
    const text = rows ? `[\n    ${rows.join(",\n    ")}\n  ]` : JSON.stringify(value);
    return `  ${JSON.stringify(name)}: ${text}`;
  });
  return `{\n${lines.join(",\n")}\n}\n`;
}

/**
 * Parts a request's settings into values for the form, and extras that the form has no field for.
 * @param {Request} settings the members that are not the board, its layers or how to read them
 */
export function valuesOfRequest({ effort, time_limit, certificate, ...others }) {
  /** @type {Values} */ const values = {};
  /** @type {Request} */ const extras = {};
  for (const [name, value] of Object.entries(others))
    if (FIELDS.includes(name)) values[name] = String(value);
    else if (!PRESENTATION.includes(name)) extras[name] = value;
  if (["true", "1"].includes(String(certificate))) values.certificate = "true";
  if (effort ?? time_limit)
    values.seconds = String(time_limit ?? Number(effort) / EFFORT_PER_SECOND);
  return { values, extras };
}
