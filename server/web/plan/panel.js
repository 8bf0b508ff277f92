// "Plan a floor": connects the controls to the project, and the project to the map, the solver and the address.
import { deserialise, fetchStored, storeDraft } from "../shared/drafts.js";
import {
  defaultsOf,
  differences,
  offerFields,
  onChange,
  setValues,
  valuesOf,
} from "../shared/form.js";
import { Keeper } from "../shared/keeper.js";
import { onClick, setShown, setText } from "../shared/page.js";
import { revived } from "./archive.js";
import { showCoverage, showDevices } from "./devices.js";
import { dropPrintedSheet } from "./downloads.js";
import { openFiles, readingJob, reviewOptions, trace } from "./files.js";
import { map, showPlace } from "./map.js";
import { replan, settings, steps } from "./project.js";
import { sampleFeatures } from "./sample.js";
import { onScale } from "./scale.js";
import { reviewSelection } from "./selection.js";
import { applicable, completed, isAimed } from "./settings.js";
import { showShapes } from "./shapes.js";
import { onSearched, solve, solvingJob } from "./solving.js";
import { chooseTool } from "./tools.js";

export { openFiles };

/** @typedef {import("./project.js").Project} Project */
/** @typedef {import("../shared/form.js").Values} Values */

/** Settings that move no device. */
const LABELS = ["title"];

const keeper = new Keeper(steps, {
  recordOf: (project) => project,
  workOf: async (record) => revived(record),
  addressOf,
  workAt: async ({ draft, sample }) =>
    sample ? sampleProject() : revived(await deserialise(await fetchStored(draft))),
  first: sampleProject,
  resume: solve,
});

/** @param {string} name @param {Project["features"]} features @returns {Project} */
function newProject(name, features) {
  return {
    id: Math.random(),
    name,
    units: "m",
    features,
    devices: [],
    values: defaultsOf(settings),
  };
}

function sampleProject() {
  return newProject("A sample office", sampleFeatures);
}

/** @param {Project} project @returns {Promise<Values>} */
async function addressOf(project) {
  const { features, values, outcome, devices } = project;
  const isArranged = outcome?.state === "edited" || devices.some(({ kept }) => kept);
  const isSample =
    features === sampleFeatures &&
    !isArranged &&
    differences(values, defaultsOf(settings)).length === 0;
  return isSample ? { sample: "office" } : { draft: await storeDraft(project) };
}

/** @param {Project} project */
function showControls(project) {
  const { name, values, picture, extras = {} } = project;
  setValues(settings, values);
  offerFields(settings, applicable(project));
  setText("plan-name", name);
  setShown("scale-tool", Boolean(picture?.resolution));
  setShown("trace", Boolean(picture && !picture.ground && !picture.unscaled));
  setShown("plan-extras", Object.keys(extras).length > 0);
  setText("plan-extras-names", `Also from the file: ${Object.keys(extras).join(", ")}.`);
}

function clearMap() {
  showShapes([]);
  showDevices([]);
  showCoverage([]);
}

/** @param {Project} project */
function showMap(project) {
  const isAnother = showPlace(project);
  reviewOptions(project, isAnother);
  if (isAnother) {
    clearMap();
    chooseTool(project.picture?.unscaled ? "scale" : "select");
  }
  showShapes(project.features);
  showDevices(project.devices);
  reviewSelection(project);
}

/** Another kind of device starts afresh. Otherwise each has a heading just if it needs one. @param {Project} project @param {Values} values */
function devicesUnder({ devices, values: before, extras }, values) {
  if (values.preset !== before.preset) return devices.filter(({ existing }) => existing);
  if (extras?.types || isAimed(values) === isAimed(before)) return devices;
  return devices.map((device) => ({ ...device, heading: isAimed(values) ? 0 : undefined }));
}

function changeSettings() {
  const project = steps.current;
  if (!project) return;
  const values = completed(project.values, valuesOf(settings));
  const changed = differences(project.values, values);
  if (changed.length === 0) return;
  if (changed.every((name) => LABELS.includes(name))) replan({ values, outcome: project.outcome });
  else replan({ values, devices: devicesUnder(project, values) });
}

export function leave() {
  keeper.leave();
  readingJob.cancel();
  solvingJob.cancel();
  dropPrintedSheet();
}

export function resume() {
  return keeper.open();
}

/** @param {Values} address */
export function follow(address) {
  leave();
  keeper.open(address);
}

steps.onChange((project) => {
  dropPrintedSheet();
  showControls(project);
  showMap(project);
  keeper.keep();
  solve();
});
map.on("dragcancel", () => {
  clearMap();
  if (steps.current) showMap(steps.current);
  solve();
});
onSearched(() => keeper.keep());
onScale(() => {
  const { features = [], picture } = steps.current ?? {};
  if (!picture?.ground && !features.some(({ properties }) => properties.kind === "wall")) trace();
});
onChange(settings, changeSettings);
onClick("plan-sample", () => steps.commit(sampleProject()));
onClick("plan-blank", () => {
  steps.commit(newProject("A new plan", []));
  chooseTool("floor");
});
onClick("plan-drop-extras", () =>
  replan({
    extras: undefined,
    devices: steps.current?.devices.map((device) => ({ ...device, type: undefined })),
  }),
);
