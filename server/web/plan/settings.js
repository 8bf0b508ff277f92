// The settings form: its presets, which fields apply, and the parameters that they stand for.
import { defaultsOf, differences, numberIn } from "../shared/form.js";
import { settings } from "./project.js";

/** @typedef {import("../shared/form.js").Values} Values */
/** @typedef {import("./project.js").Project} Project */

const ALL_ROUND = { model: "sight", fov: "360", mount: "any", pixels: "" };

/** Each preset's noun, and its settings. @type {Record<string, [string, Values]>} */
const PRESETS = {
  camera: ["camera", { ...ALL_ROUND, range: "10", fov: "90", mount: "wall" }],
  sensor: ["sensor", { ...ALL_ROUND, range: "8" }],
  wifi: ["access point", { ...ALL_ROUND, model: "signal", range: "" }],
  extinguisher: ["extinguisher", { ...ALL_ROUND, model: "walk", range: "23", mount: "wall" }],
  mast: ["mast", { ...ALL_ROUND, range: "5000", goal: "budget" }],
};

/** The fields that are numbers of the API under the same name. @type {Record<string, Parameters<typeof numberIn>[2]>} */
const NUMBERS = {
  range: { least: 0.01, most: 1e6 },
  fov: { least: 1, most: 360 },
  power: { least: -100, most: 100 },
  frequency: { least: 1, most: 100_000 },
  min_signal: { least: -200, most: 0 },
  height: { least: 0, most: 10_000 },
  target_height: { least: 0, most: 10_000 },
  need: { least: 1, most: 4, whole: true },
  budget: { least: 0 },
  seed: { least: 0, whole: true },
};
/** Parameters of an opened plan that have no control, and go with it. */
const EXTRAS = ["types", "cost", "step"];

/** @param {Values} values */
export function nounOf({ preset }) {
  return PRESETS[preset]?.[0] ?? "device";
}

/** @param {Values} values */
export function isAimed({ model, fov }) {
  return model === "sight" && Number(fov) < 360;
}

/** @param {Values} values @param {string} preset @returns {Values} */
export function withPreset(values, preset) {
  return { ...values, ...PRESETS[preset][1], preset };
}

/** Where the picture's pixels, spread evenly over the arc in view, are as dense as is wanted. @param {Values} values */
function rangeOfCamera({ pixels, density, fov }) {
  const range = Number(pixels) / Number(density) / ((Number(fov) * Math.PI) / 180);
  return range > 0 && Number.isFinite(range) ? String(Number(range.toFixed(1))) : undefined;
}

/** The form's values, with all that follows from the last change. @param {Values} before @param {Values} values @returns {Values} */
export function completed(before, values) {
  const changed = differences(before, values);
  if (changed.includes("preset")) return withPreset(values, values.preset);
  if (changed.includes("range")) return { ...values, pixels: "" };
  return { ...values, range: rangeOfCamera(values) ?? values.range };
}

/** @param {Project} project @returns {Record<string, boolean>} */
export function applicable({ values: { model, goal, preset }, picture }) {
  const [signal, ground] = [model === "signal", Boolean(picture?.ground)];
  return {
    fov: model === "sight",
    pixels: preset === "camera",
    density: preset === "camera",
    power: signal,
    frequency: signal,
    min_signal: signal,
    height: ground,
    target_height: ground,
    share: goal === "share",
    budget: goal === "budget",
  };
}

/** Throws a FieldError for a value that cannot be used. @param {Project} project @returns {Record<string, any>} */
export function parametersOf(project) {
  const { values, extras } = project;
  const applies = applicable(project);
  const required = ["budget", values.model === "signal" || extras?.types ? "" : "range"];
  const numbers = Object.keys(NUMBERS)
    .filter((name) => applies[name] !== false && (values[name] || required.includes(name)))
    .map((name) => [name, numberIn(values, name, NUMBERS[name])]);
  return {
    model: values.model,
    mount: values.mount,
    ...Object.fromEntries(numbers),
    share: applies.share
      ? Number((numberIn(values, "share", { least: 0.1, most: 100 }) / 100).toFixed(6))
      : undefined,
    title: values.title || `${nounOf(values).replace(/^./, (first) => first.toUpperCase())} plan`,
    ...extras,
  };
}

/**
 * The settings in an opened plan; none where it describes no device.
 * @param {Record<string, any>} members
 * @returns {Pick<Project, "values" | "extras"> | undefined}
 */
export function settingsIn(members) {
  if (!["range", "model", "types"].some((name) => name in members)) return undefined;
  /** @param {string[]} names */
  const given = (names) => names.filter((name) => name in members);
  const texts = given([...Object.keys(NUMBERS), "model", "mount", "title"]).map((name) => [
    name,
    `${members[name]}`,
  ]);
  const [goal = "all"] = given(["budget", "share"]);
  const share =
    "share" in members ? { share: String(Number((100 * members.share).toFixed(4))) } : undefined;
  const unstated = { ...ALL_ROUND, preset: "", range: "", height: "2", target_height: "0" };
  return {
    values: { ...defaultsOf(settings), ...unstated, ...Object.fromEntries(texts), goal, ...share },
    extras: Object.fromEntries(given(EXTRAS).map((name) => [name, members[name]])),
  };
}
