// The requests of POST /coverage for a project.
import { numberIn } from "../shared/form.js";
import { curlOf, quoted, urlOf } from "../shared/service.js";
import { adopted, makeFeature } from "./geometry.js";
import { isFixed } from "./project.js";
import { nounOf, parametersOf } from "./settings.js";

/** @typedef {import("./project.js").Project} Project */
/** @typedef {import("./project.js").Picture} Picture */
/** @typedef {import("../shared/form.js").Values} Values */
/** @typedef {[url: string, body: BodyInit]} Request */

/** @param {Partial<Picture>} picture @returns {Values} */
export function queryFor({ resolution, relief }) {
  const given = Object.entries({ resolution, relief }).filter(([, value]) => value);
  return Object.fromEntries(given.map(([name, value]) => [name, `${Number(value?.toFixed(9))}`]));
}

/** @param {Record<string, Blob | object | undefined>} parts an object is sent as JSON */
export function uploadOf(parts) {
  const upload = new FormData();
  for (const [name, part] of Object.entries(parts))
    if (part)
      upload.append(name, part instanceof Blob ? part : new Blob([JSON.stringify(part)]), name);
  return upload;
}

/** @param {Project} project @param {Values} query @param {Record<string, unknown>} parameters @param {(device: import("./project.js").Device) => unknown} stays @returns {Request} */
function requestOf({ units, features, devices, picture }, query, parameters, stays) {
  const points = devices.map((device) => {
    const { x, y, heading, type, name } = device;
    return makeFeature("Point", [x, y], {
      kind: stays(device) ? "device" : "placed",
      heading,
      type,
      name,
    });
  });
  // The user has seen the tracing, so a sheet need not mark it as unchecked.
  const plan = {
    type: "FeatureCollection",
    units,
    ...parameters,
    features: [...features.map(adopted), ...points],
  };
  // Only the sheet shows the picture. Other formats need it where it holds heights.
  if (!picture || !(picture.ground || query.format === "svg"))
    return [urlOf("coverage", query), JSON.stringify(plan)];
  const url = urlOf("coverage", { ...query, ...queryFor(picture), trace: "false" });
  return [url, uploadOf({ plan, picture: picture.file, frame: picture.frame })];
}

/** What the devices that are kept cost. @param {Project} project */
export function keptCost({ devices, extras = {} }) {
  /** @param {string | undefined} type */
  const costOf = (type) =>
    extras.types?.find((/** @type {any} */ { name }) => name === type)?.cost ?? extras.cost ?? 1;
  return devices.reduce((sum, { kept, type }) => sum + (kept ? costOf(type) : 0), 0);
}

/** To a search, a device that is kept is there already, so it is paid for first. @param {Project} project */
export function searchRequest(project) {
  const { budget, ...parameters } = parametersOf(project);
  const time_limit = numberIn(project.values, "seconds", { least: 0.01, most: 1000 });
  const left = budget && Math.max(budget - keptCost(project), 0);
  const query = { format: "events", include: "devices" };
  return requestOf(project, query, { ...parameters, budget: left, time_limit }, isFixed);
}

/** A sheet or a list names the devices by their type. @param {Project} project @param {string} format @returns {Values} */
function reportQuery({ values, extras, devices }, format) {
  const isNamed = values.preset && !extras?.types && !devices.some(({ type }) => type);
  const types = isNamed && format !== "geojson" && JSON.stringify([{ name: nounOf(values) }]);
  return { format, search: "false", ...(types && { types }) };
}

/** Asks about the devices as they stand. @param {Project} project @param {string} format */
export function reportRequest(project, format) {
  return requestOf(
    project,
    reportQuery(project, format),
    parametersOf(project),
    ({ existing }) => existing,
  );
}

/** @param {Project} project */
export function curlFor(project) {
  const { picture } = project;
  const files = Object.entries({ picture: picture?.file, frame: picture?.frame });
  const parts = files.map(([name, file]) =>
    file ? ` -F ${quoted(`${name}=@"${file.name}"`)}` : "",
  );
  const query = {
    ...reportQuery(project, "svg"),
    ...(picture && { ...queryFor(picture), trace: "false" }),
  };
  const command = curlOf(
    urlOf("coverage", query),
    `-F plan=@plan.geojson${parts.join("")} -o sheet.svg`,
  );
  return `# First save plan.geojson here, with the “GeoJSON” button above.\n${command}`;
}
