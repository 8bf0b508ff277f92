// Turns files into a project. POST /coverage/plan reads all but a plain picture, which has no scale yet.
import { numberIn } from "../shared/form.js";
import { membersOf } from "../shared/page.js";
import { fetchJson, urlOf } from "../shared/service.js";
import { fileOfDataUrl, readable } from "./pictures.js";
import { queryFor, uploadOf } from "./request.js";

/** @typedef {import("../shared/form.js").Values} Values */
/** @typedef {import("../shared/service.js").Call} Call */
/** @typedef {import("./project.js").Feature} Feature */
/** @typedef {import("./project.js").Project} Project */
/** @typedef {Pick<Project, "units" | "features" | "devices" | "picture"> & {unenclosed?: number}} Reading */

/**
 * Files by the part that they play.
 * @typedef {object} Parts
 * @property {Record<string, any>} [plan] the members of a GeoJSON file or a project
 * @property {File} [picture]
 * @property {File} [frame]
 * @property {boolean} [isIslands] the picture is a reply of /islands
 */

const FRAME_FILE = /\.(ya?ml|wld|[a-z]{2}w|(png|jpe?g|tiff?)w)$/i;
const GEOJSON_MEMBERS = [
  "type",
  "features",
  "geometry",
  "geometries",
  "coordinates",
  "properties",
  "crs",
];
/** Until its scale is set, a picture is taken to have this many metres a pixel. */
const GUESSED_RESOLUTION = 0.02;

/** Copies are kept, since a file on disk may change. @param {File[]} files */
export async function partsOf(files) {
  /** @type {Parts} */
  const parts = {};
  for (const file of files) {
    const copy = new File([await file.arrayBuffer()], file.name, { type: file.type });
    const members = await membersOf(copy);
    const isPlan = members && !("heights" in members);
    const part = isPlan ? "plan" : FRAME_FILE.test(file.name) ? "frame" : "picture";
    if (parts[part]) throw new Error(`'${file.name}' would be a second ${part}. Open one of them`);
    if (part === "plan") parts.plan = members;
    else parts[part] = copy;
    if (part === "picture") parts.isIslands = Boolean(members);
  }
  return parts;
}

/** @param {Feature} feature */
function isDevice({ properties }) {
  return ["device", "placed"].includes(properties.kind);
}

/** @param {Feature} point @returns {import("./project.js").Device} */
function deviceOf({ geometry, properties: { kind, heading, type, name } }) {
  const [x, y] = geometry.coordinates;
  return { x, y, heading, type, name, existing: kind === "device" };
}

/** @param {Parts} parts @param {Values} query @param {Partial<import("./project.js").Picture>} scale @param {Call} call @returns {Promise<Reading>} */
async function understood({ plan: members, picture: file, frame }, query, scale, call) {
  const plan = members && Object.fromEntries(GEOJSON_MEMBERS.map((name) => [name, members[name]]));
  const url = urlOf("coverage/plan", {
    ...query,
    ...queryFor(scale),
    format: "geojson",
    ...(file && { include: "backdrop" }),
  });
  const { units, features, backdrop, ground, unenclosed } = await fetchJson(
    url,
    uploadOf({ plan, picture: file, frame }),
    call,
  );
  const image = backdrop && fileOfDataUrl(backdrop.href, "backdrop");
  return {
    units,
    unenclosed,
    features: features.filter((/** @type {Feature} */ feature) => !isDevice(feature)),
    devices: features.filter(isDevice).map(deviceOf),
    picture: file && image && { file, frame, image, corners: backdrop.corners, ground, ...scale },
  };
}

/** @param {{file: File, width: number, height: number}} picture @returns {Reading} */
function unscaled({ file, width, height }) {
  const resolution = GUESSED_RESOLUTION;
  const [right, top] = [width * resolution, height * resolution];
  const corners = [
    [0, top],
    [right, top],
    [0, 0],
  ];
  return {
    units: "m",
    features: [],
    devices: [],
    picture: { file, image: file, corners, resolution, unscaled: true },
  };
}

/** @param {Parts} parts @param {Values} options of the reading form @param {Call} call @returns {Promise<Reading>} */
export async function read(parts, options, call) {
  const picture = parts.picture && (await readable(parts.picture));
  const isBare = !parts.plan && !parts.frame && !options.resolution;
  if (picture && isBare) return unscaled(picture);
  const query = Object.fromEntries(
    ["units", "layers", "close"]
      .filter((name) => options[name])
      .map((name) => [name, options[name]]),
  );
  const [resolution, relief] = ["resolution", "relief"].map((name) =>
    options[name] ? numberIn(options, name, { least: 0.000001, most: 100_000 }) : undefined,
  );
  const sent = { ...parts, picture: picture?.file ?? parts.picture };
  try {
    return await understood(sent, query, { resolution, relief }, call);
  } catch (error) {
    // Only the server can tell a scan in TIFF, which needs a scale, from heights, which have one.
    if (!isBare || parts.isIslands || !/\bresolution\b/.test(String(error))) throw error;
    const guess = { resolution: GUESSED_RESOLUTION, unscaled: true };
    return { ...(await understood(sent, { trace: "false" }, guess, call)), features: [] };
  }
}

/**
 * A new tracing of the picture. It keeps inside floors that were drawn by hand.
 * @param {Project} project
 * @param {import("./project.js").Picture} picture
 * @param {Call} call
 * @returns {Promise<Feature[]>}
 */
export async function traced({ units, features }, picture, call) {
  const floors = features.filter(
    ({ properties }) => properties.kind === "floor" && !properties.traced,
  );
  const plan = floors.length ? { type: "FeatureCollection", units, features: floors } : undefined;
  const url = urlOf("coverage/plan", { ...queryFor(picture), format: "geojson" });
  const reply = await fetchJson(
    url,
    uploadOf({ plan, picture: picture.file, frame: picture.frame }),
    call,
  );
  return reply.features
    .filter((/** @type {Feature} */ { properties }) => !plan || properties.kind !== "floor")
    .map((/** @type {Feature} */ feature) => ({
      ...feature,
      properties: { ...feature.properties, traced: true },
    }));
}
