// Says what the devices cover, and what is known of how good that is.
import { counted, figure, percent } from "../shared/page.js";
import { isFixed } from "./project.js";
import { keptCost } from "./request.js";
import { nounOf } from "./settings.js";

/** @typedef {import("./project.js").Project} Project */
/** @typedef {import("../shared/page.js").Summary} Summary */

const BADGES = {
  proven: "✓ proven best",
  unproven: "not proven best",
  stopped: "stopped early",
  edited: "as you placed them",
};
/** A gap that is smaller than either is within the accuracy of a report. */
const LEAST_GAP = { share: 0.0005, area: 0.05 };

/** @param {number} area */
function areaText(area) {
  const [value, unit] = area < 1e6 ? [area, "m²"] : [area / 1e6, "km²"];
  return `${figure(value < 100 ? Number(value.toPrecision(3)) : Math.round(value))} ${unit}`;
}

/** @param {Project} project @param {number} covered */
function headlineOf({ devices, values }, covered) {
  const share = percent(Math.round(1e6 * covered), 1e6);
  return `${counted(devices.length, nounOf(values))}, ${share} covered`;
}

/** @param {Project} project */
function boundOf(project) {
  const { outcome, values, devices, extras } = project;
  if (outcome?.state !== "unproven" || outcome.bound === undefined) return "";
  if (values.goal === "budget")
    return outcome.bound < 0.99 ? `The limit is ${percent(outcome.bound, 1)} or less.` : "";
  if (extras?.types || extras?.cost)
    return `It costs at least ${figure(outcome.bound + keptCost(project))}.`;
  return `That takes at least ${figure(outcome.bound + devices.filter(isFixed).length)}.`;
}

/** @param {Project} project @param {{covered: number, seconds: number}} progress @returns {Summary} */
export function progressSummary(project, { covered, seconds }) {
  return {
    headline: headlineOf(project, covered),
    badge: `searching, ${seconds.toFixed(1)} s`,
    tone: "open",
  };
}

/**
 * @param {Project} project
 * @param {{result: {area: number, covered: number}, features: import("./project.js").Feature[]}} report
 * @returns {Summary}
 */
export function summaryOf(project, { result: { area, covered }, features }) {
  const gaps = features
    .map(({ properties }) => properties)
    .filter(
      (gap) => gap.kind === "gap" && gap.area > Math.max(LEAST_GAP.share * area, LEAST_GAP.area),
    );
  const beyond = gaps.reduce((sum, gap) => sum + (gap.reachable ? 0 : gap.area), 0);
  const idle = features.filter(({ properties }) => properties.id && properties.area === 0).length;
  const kept = project.devices.filter((device) => device.kept).length;
  const state = project.outcome?.state ?? "edited";
  const sentences = [
    `${project.picture?.ground ? "Ground" : "Floor"} of ${areaText(area)}.`,
    gaps.length && `The largest gap is ${areaText(gaps[0].area)}.`,
    beyond && `No allowed place reaches ${areaText(beyond)}.`,
    idle && `${figure(idle)} out of reach of any floor.`,
    kept && `${figure(kept)} kept in place.`,
    boundOf(project),
  ];
  return {
    headline: headlineOf(project, covered),
    badge: BADGES[state],
    tone: state === "proven" ? "proven" : "open",
    detail: sentences.filter(Boolean).join(" "),
  };
}
