// A whole project as one JSON file, with its picture.
import { defaultsOf } from "../shared/form.js";
import { METRES } from "./map.js";
import { dataUrlOf, fileOfDataUrl } from "./pictures.js";
import { settings } from "./project.js";

/** @typedef {import("./project.js").Project} Project */

const VERSION = 1;
const FILES = /** @type {const} */ (["file", "frame", "image"]);

/** @param {Record<string, unknown> | undefined} members */
export function isArchive(members) {
  return Boolean(members?.gridward_project);
}

/** @param {Project} project */
export async function archiveOf({ picture, id: _, ...project }) {
  /** @type {Record<string, unknown> | undefined} */
  const packed = picture && { ...picture };
  for (const name of FILES) {
    const blob = name === "image" && picture?.image === picture?.file ? undefined : picture?.[name];
    if (packed)
      packed[name] = blob && {
        name: blob instanceof File ? blob.name : name,
        url: await dataUrlOf(blob),
      };
  }
  const text = JSON.stringify({ gridward_project: VERSION, ...project, picture: packed });
  return new Blob([text], { type: "application/json" });
}

/** Settings that a later release adds take their defaults. @param {any} stored @returns {Project} */
export function revived(stored) {
  return { ...stored, id: Math.random(), values: { ...defaultsOf(settings), ...stored.values } };
}

/** @param {Record<string, any>} members @returns {Project} */
export function projectIn({ gridward_project: version, picture, ...project }) {
  if (version !== VERSION) throw new Error("a later release of gridward saved this project");
  if (![project.features, project.devices].every(Array.isArray) || !(project.units in METRES))
    throw new Error("this project is damaged: it lacks its features, devices or unit");
  const files = FILES.filter((name) => picture?.[name]).map((name) => [
    name,
    fileOfDataUrl(picture[name].url, picture[name].name),
  ]);
  const unpacked = Object.fromEntries(files);
  return revived({
    ...project,
    picture: picture && { ...picture, image: unpacked.file, ...unpacked },
  });
}
