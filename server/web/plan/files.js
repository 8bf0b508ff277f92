// Opens files, reads them again when the options for reading them change, and traces pictures.
import { defaultsOf, offerFields, onChange, setValues, valuesOf } from "../shared/form.js";
import { Job } from "../shared/job.js";
import { notify } from "../shared/notices.js";
import { element, figure, onClick, showSummary } from "../shared/page.js";
import { isArchive, projectIn } from "./archive.js";
import { replan, settings, steps } from "./project.js";
import { partsOf, read, traced } from "./reading.js";
import { settingsIn, withPreset } from "./settings.js";
import { solve } from "./solving.js";

/** @typedef {import("../shared/form.js").Values} Values */
/** @typedef {import("./project.js").Project} Project */
/** @typedef {import("./reading.js").Parts} Parts */

const ISLAND_SCALE = { resolution: "30", relief: "600" };
const LONE_FRAME = "this only says where a picture lies. Now open that too";
const UNENCLOSED =
  "behind gaps in the walls are left out. If they are indoors, close wider gaps or add the windows.";

const form = element("reading-form", HTMLFormElement);
export const readingJob = new Job("reading", form, element("plan-stage", HTMLElement));

/**
 * The files whose options are on show, until a feature or a device is edited: another reading would undo that.
 * @type {{name: string, parts: Parts, features?: Project["features"]} | undefined}
 */
let opened;

/**
 * Call after each change. What was said of a file that would not open lasts until another plan is shown.
 * @param {Project} project
 * @param {boolean} isAnother
 */
export function reviewOptions({ features, devices }, isAnother) {
  const isOver = isAnother && !readingJob.isRunning;
  if (isOver) readingJob.cancel();
  const isAsRead = opened?.features === features && !devices.some(({ kept }) => kept);
  if (opened?.features ? isAsRead : !isOver) return;
  opened = undefined;
  form.hidden = true;
}

/** Heights call for masts, and a building for anything else. @param {import("./reading.js").Reading} reading */
function suitedValues({ picture }) {
  const values = { ...valuesOf(settings), title: "" };
  const hasMasts = valuesOf(settings).preset === "mast";
  if (Boolean(picture?.ground) === hasMasts) return values;
  return hasMasts ? defaultsOf(settings) : withPreset(values, "mast");
}

/** @param {NonNullable<typeof opened>} source @param {import("../shared/service.js").Call} call */
async function readOpened(source, call) {
  const { name, parts } = source;
  const { unenclosed, ...reading } = await read(parts, valuesOf(form), call);
  call.signal.throwIfAborted();
  const own = parts.plan && settingsIn(parts.plan);
  const outcome =
    own && reading.devices.some(({ existing }) => !existing)
      ? /** @type {const} */ ({ state: "edited" })
      : undefined;
  const before = source.features && steps.current;
  const chosen = before ? { values: before.values, extras: before.extras } : own;
  source.features = reading.features;
  form.hidden ||= !parts.plan && !parts.isIslands;
  steps.commit({
    id: Math.random(),
    name,
    ...reading,
    values: suitedValues(reading),
    ...chosen,
    outcome,
  });
  if (unenclosed) notify(readingJob.topic, `${figure(Math.round(unenclosed))} m² ${UNENCLOSED}`);
}

/** @param {Parts} parts */
function showOptions({ plan, picture, frame, isIslands = false }) {
  const given = ["units", "layers", "close"]
    .filter((name) => plan?.[name])
    .map((name) => [name, `${plan?.[name]}`]);
  setValues(form, {
    ...defaultsOf(form),
    ...Object.fromEntries(given),
    ...(isIslands && ISLAND_SCALE),
  });
  const isDrawing = Boolean(
    plan?.features?.some((/** @type {any} */ feature) => feature?.properties?.Layer),
  );
  offerFields(form, {
    units: Boolean(plan),
    layers: isDrawing,
    close: Boolean(plan),
    relief: isIslands,
    resolution: Boolean(picture && !frame),
  });
  form.hidden = false;
}

/** A picture and its frame may be opened one after the other, in either order. @param {Parts} parts @returns {Parts} */
function joined(parts) {
  const before = opened?.parts;
  const completes = before?.frame
    ? !before.picture && parts.picture
    : parts.frame && !parts.picture;
  return completes && !parts.plan ? { ...before, ...parts } : parts;
}

/** @param {File[]} files */
export function openFiles(files) {
  const { name } = files[0];
  /** @param {import("../shared/service.js").Call} call */
  async function task(call) {
    const parts = joined(await partsOf(files));
    call.signal.throwIfAborted();
    if (parts.plan && isArchive(parts.plan)) return steps.commit(projectIn(parts.plan));
    opened = { name: parts.picture?.name ?? name, parts };
    if (!parts.plan && !parts.picture) throw new Error(LONE_FRAME);
    showOptions(parts);
    await readOpened(opened, call);
  }
  readingJob.run(task, { subject: name });
}

/** What was drawn or changed by hand stays. */
export function trace() {
  /** @param {import("../shared/service.js").Call} call */
  async function task(call) {
    const project = steps.current;
    if (!project?.picture) return;
    if (project.features.length === 0) showSummary("plan", { headline: "Tracing…" });
    const tracing = await traced(project, project.picture, call);
    const { features = [], picture } = steps.current ?? {};
    if (picture === project.picture)
      replan({
        features: [...tracing, ...features.filter(({ properties }) => !properties.traced)],
      });
  }
  readingJob.run(task, { subject: "Tracing", failed: solve });
}

onChange(form, () => {
  const source = opened;
  if (source) readingJob.run((call) => readOpened(source, call), { subject: source.name });
});
onClick("trace", trace);
