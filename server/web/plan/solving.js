// Searches for devices where the project calls for it, and then has the server report on them.
import { Job } from "../shared/job.js";
import { element, onClick, setEnabled, setText, showSummary } from "../shared/page.js";
import { fetchEvents, fetchJson } from "../shared/service.js";
import { showCoverage, showDevices } from "./devices.js";
import { container } from "./map.js";
import { isFixed, replan, settings, steps } from "./project.js";
import { curlFor, reportRequest, searchRequest } from "./request.js";
import { reviewSelection } from "./selection.js";
import { progressSummary, summaryOf } from "./summary.js";

/** @typedef {import("./project.js").Project} Project */
/** @typedef {import("../shared/service.js").Call} Call */

const UNSCALED = {
  headline: "Set the scale",
  detail: "Click both ends of a length that you know, such as a dimension line or a door.",
};
const EMPTY = {
  headline: "Draw a floor",
  detail: "Outline it with “Floor”, or draw the walls around it.",
};

export const solvingJob = new Job("plan", settings, element("plan-result", HTMLElement));
let isSearching = false;
let searched = () => {};

/** @param {() => void} listener told when a search has added to the current step */
export function onSearched(listener) {
  searched = listener;
}

/** @param {{searching?: boolean, usable?: boolean}} state */
function showActions({ searching = false, usable = true }) {
  isSearching = searching;
  setEnabled("plan-stop", searching);
  setEnabled("plan-search", usable && !searching && steps.current?.outcome?.state !== "proven");
  setEnabled("plan-sheets", usable);
}

/** @param {Partial<Project>} found */
function amend(found) {
  steps.amend(found);
  const project = /** @type {Project} */ (steps.current);
  showDevices(project.devices);
  if (found.devices) reviewSelection(project);
  return project;
}

/** @param {Project} project @param {Call} call */
async function search(project, call) {
  /** @param {import("./project.js").Device[]} found */
  const besideFixed = (found) => [
    ...project.devices.filter(isFixed),
    ...found
      .filter(({ existing }) => !existing)
      .map(({ x, y, heading, type }) => ({ x, y, heading, type })),
  ];
  const request = searchRequest(project);
  showActions({ searching: true });
  showCoverage([]);
  showSummary("plan", { headline: "Searching…" });
  const { devices, optimal, bound } = await fetchEvents(...request, call, (progress) => {
    if (progress.devices)
      showSummary(
        "plan",
        progressSummary(amend({ devices: besideFixed(progress.devices) }), progress),
      );
  });
  const done = amend({
    devices: besideFixed(devices),
    outcome: { state: optimal ? "proven" : "unproven", bound },
  });
  searched();
  return done;
}

/** @param {Project} project */
function obstacleIn({ picture, features }) {
  if (picture?.unscaled) return UNSCALED;
  if (picture?.ground || features.length > 0) return undefined;
  return picture ? { ...EMPTY, detail: `${EMPTY.detail} Or correct the scale.` } : EMPTY;
}

/** @param {import("../shared/page.js").Summary} summary */
function showNoAnswer(summary) {
  showCoverage([]);
  showActions({ usable: false });
  showSummary("plan", summary);
}

/** The project is read on each try, so "Try again" starts from the best that was found. @param {Call} call */
async function answer(call) {
  let project = steps.current;
  if (!project) return;
  const obstacle = obstacleIn(project);
  if (obstacle) return showNoAnswer(obstacle);
  if (!project.outcome) project = await search(project, call);
  showActions({});
  const report = await fetchJson(...reportRequest(project, "geojson"), call);
  showCoverage(report.features);
  showSummary("plan", summaryOf(project, report));
  setText("plan-curl", curlFor(project));
}

export function solve() {
  solvingJob.run(answer, { failed: () => showNoAnswer({ headline: "No answer" }) });
}

function stop() {
  if (!isSearching) return;
  steps.amend({ outcome: { state: "stopped" } });
  searched();
  solve();
}

/** The same seed would repeat the same moves. */
function searchOn() {
  const values = steps.current?.values;
  if (values) replan({ values: { ...values, seed: String(Number(values.seed) + 1) } });
}

onClick("plan-stop", stop);
onClick("plan-search", searchOn);
// A search would take a device from under the pointer.
container.addEventListener(
  "pointerdown",
  ({ target }) => target instanceof Element && target.closest(".device, .turner") && stop(),
);
