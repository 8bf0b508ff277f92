// "Draw a world": asks for the map that the form describes, and offers the one on show as files.
import { latestAddress, unusual, valuesIn, writeAddress } from "../shared/address.js";
import { saveFrom } from "../shared/downloads.js";
import { numberIn, offerFields, onChange, setValues, valuesOf } from "../shared/form.js";
import { Job } from "../shared/job.js";
import { dismiss, messageOf, notify } from "../shared/notices.js";
import { counted, element, onClick, setEnabled, setText, showSummary } from "../shared/page.js";
import { curlOf, fetchBlob, fetchJson, urlOf } from "../shared/service.js";
import { summaryOf } from "./facts.js";
import { showMap } from "./map.js";

/** @typedef {import("../shared/form.js").Values} Values */
/** @typedef {import("../shared/service.js").Call} Call */
/** @typedef {{query: Values, grid: string[]}} Drawn */

/** Larger maps are shown without each cell's island and height, which would take long to send. */
const MOST_CELLS_WITH_FACTS = 1500 * 1500;
const COUNT = { least: 0, whole: true };
const SIDE = { least: 1, most: 65_536, whole: true };
const DAMAGED = "This address is cut off or damaged, so its map cannot be shown.";
/** What an address of release 1.0 means by the settings that it leaves out. */
const FIRST_RELEASE = { k: "12", h: "90", w: "144", seed: "1", style: "natural" };

/** The name of the file in each format. */
const DOWNLOADS = {
  png: "islands.png",
  svg: "islands.svg",
  text: "islands.txt",
  json: "islands.json",
  geojson: "islands.geojson",
  heightmap: "heightmap.png",
  raw: "heightmap.raw",
  tiled: "islands.tmj",
};

const form = element("world-form", HTMLFormElement);
const downloads = element("world-downloads", HTMLFieldSetElement);
const drawingJob = new Job("world", form, element("world-result", HTMLElement));

/** The map on screen. @type {Drawn | undefined} */
let shown;
/** Until then the form holds only its defaults. */
let hasDrawn = false;

/** A click commits the field being typed in, so the map that it means may still be on its way. */
async function latestMap() {
  await drawingJob.finished();
  return shown;
}

/**
 * All that a format can include.
 * @param {string} format
 * @param {string} style
 * @returns {Values}
 */
function dataOf(format, style) {
  const terrain = style === "terrain";
  if (format === "json")
    return { include: terrain ? "islands,labels,heights,biomes,rivers" : "islands,labels" };
  return format === "geojson" && terrain ? { include: "rivers" } : {};
}

/**
 * Which fields the API takes with a style.
 * @param {string} style
 * @returns {Record<string, boolean>}
 */
function applicable(style) {
  const [terrain, wishes] = [style === "terrain", style !== "lattice"];
  return {
    layout: terrain,
    roughness: terrain,
    lakes: terrain,
    starts: terrain,
    climate: terrain,
    land: wishes,
    min_size: wishes,
    sizes: wishes,
  };
}

/** @param {Values} query @param {string} format @param {Values} [more] */
function urlFor({ scale, ...query }, format, more) {
  const scaled = scale && ["png", "svg"].includes(format) ? { scale } : undefined;
  return urlOf("islands", { ...query, ...scaled, format, ...more });
}

/** @param {Drawn | undefined} map */
function offer(map) {
  shown = map;
  const terrain = map?.query.style === "terrain";
  downloads.disabled = !map;
  setEnabled("save-heightmap", terrain);
  setEnabled("save-raw", terrain);
  setEnabled("guard-land", Boolean(map));
}

/** @param {import("../shared/page.js").Summary} summary */
function showNoMap(summary) {
  offer(undefined);
  showMap(undefined);
  showSummary("world", summary);
}

/** The sea's rules are folded away, so those that are set are named. @param {Values} query @param {number} most */
function showImpossible({ gap, border }, most) {
  const rules = [
    Number(gap) > 1 && `“Sea between” at ${gap}`,
    Number(border) > 0 && `“Sea at the rim” at ${border}`,
  ].filter(Boolean);
  const cause = rules.length > 0 ? `, with ${rules.join(" and ")} under “More rules”` : "";
  if (cause) form.querySelector("details")?.setAttribute("open", "");
  showNoMap({
    headline: "Impossible",
    detail: `At most ${counted(most, "island")} can fit${cause}.`,
  });
}

/** @param {Values} query @param {Call} call */
async function fetchMap(query, call) {
  const showCurl = () => setText("world-curl", curlOf(urlFor(query, "png"), "-o islands.png"));
  const given = { h: "", w: "", k: "", ...query };
  const cells = numberIn(given, "h", SIDE) * numberIn(given, "w", SIDE);
  numberIn(given, "k", COUNT);
  showCurl();
  const data = cells > MOST_CELLS_WITH_FACTS ? { include: "islands" } : dataOf("json", query.style);
  const world = await fetchJson(urlFor(query, "json", data), undefined, call);
  showCurl(); // A token may have been asked for meanwhile.
  if (!world.possible) return showImpossible(query, world.max_islands);
  const picture = await createImageBitmap(await fetchBlob(urlFor(query, "png"), undefined, call));
  call.signal.throwIfAborted();
  showMap({ world, picture });
  offer({ query, grid: world.grid });
  showSummary("world", summaryOf(world));
}

/**
 * The style comes last in the address, so that one cut off anywhere is noticed.
 * @param {boolean} isStep
 */
function draw(isStep) {
  const { style, ...others } = valuesOf(form);
  const applies = applicable(style);
  const used = Object.entries(others).filter(([name, value]) => value && applies[name] !== false);
  hasDrawn = true;
  offerFields(form, applies);
  dismiss("address");
  writeAddress({ panel: "world", ...unusual(form, others), style }, isStep);
  drawingJob.run((call) => fetchMap({ ...Object.fromEntries(used), style }, call), {
    failed: () => showNoMap({ headline: "No map" }),
  });
}

/** @param {string} format @param {Call} call */
async function fetchFile(format, call) {
  const map = await latestMap();
  if (!map) return undefined;
  return fetchBlob(urlFor(map.query, format, dataOf(format, map.query.style)), undefined, call);
}

export function leave() {
  drawingJob.cancel();
}

export function resume() {
  const latest = !hasDrawn && latestAddress("world");
  if (latest) follow(latest);
  else draw(false);
}

/** @param {Values} address */
export function follow(address) {
  try {
    const usual = address.panel === "islands" ? FIRST_RELEASE : { style: "" };
    setValues(form, valuesIn(form, { ...usual, ...address }));
    draw(false);
  } catch {
    leave();
    showNoMap({ headline: "No map" });
    notify("address", DAMAGED);
  }
}

/** @param {(map: string[]) => void} guard */
export function onGuard(guard) {
  onClick("guard-land", async () => {
    const map = await latestMap();
    try {
      if (map && form.checkVisibility()) guard(map.grid);
    } catch (error) {
      notify("world", `${messageOf(error)}.`);
    }
  });
}

onChange(form, () => draw(true));
onClick("new-seed", () => {
  setValues(form, { seed: String(Math.floor(Math.random() * 1e6)) });
  draw(true);
});
for (const [format, name] of Object.entries(DOWNLOADS))
  onClick(`save-${format}`, () => saveFrom(name, (call) => fetchFile(format, call), form));
onClick("save-tiles", () => {
  const name = valuesOf(form).style === "terrain" ? "terrain.png" : "tiles.png";
  saveFrom(name, (call) => fetchBlob(urlOf(name), undefined, call), form);
});
