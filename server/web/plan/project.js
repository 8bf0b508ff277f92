// The user's work on a plan: its drawing, its picture, its settings and its devices.
import { element } from "../shared/page.js";
import { Steps } from "../shared/steps.js";

/** @typedef {import("../shared/form.js").Values} Values */
/** @typedef {number[]} Position x and y in the plan's own units */

/**
 * A GeoJSON feature of one part, whose `kind` is one of POST /coverage.
 * @typedef {object} Feature
 * @property {"Feature"} type
 * @property {Record<string, any>} properties
 * @property {{type: string, coordinates: any}} geometry
 */

/**
 * @typedef {object} Device
 * @property {number} x
 * @property {number} y
 * @property {number} [heading]
 * @property {string} [type]
 * @property {string} [name]
 * @property {boolean} [existing] was there already, according to a file
 * @property {boolean} [kept] is new, but no search may move it
 */

/**
 * @typedef {object} Picture
 * @property {File} file what the server reads
 * @property {Blob} image what the browser shows
 * @property {Position[]} corners top left, top right and bottom left
 * @property {File} [frame]
 * @property {number} [resolution] metres a pixel, where there is no frame
 * @property {number} [relief]
 * @property {boolean} [ground] it holds heights
 * @property {boolean} [unscaled] its resolution is only a guess
 */

/** @typedef {{state: "proven" | "unproven" | "stopped" | "edited", bound?: number}} Outcome */

/**
 * @typedef {object} Project
 * @property {number} id stays the same through edits
 * @property {string} name
 * @property {string} units
 * @property {Feature[]} features
 * @property {Device[]} devices
 * @property {Values} values of the settings form
 * @property {Picture} [picture]
 * @property {Record<string, any>} [extras] parameters of an opened plan that have no control
 * @property {Outcome} [outcome] none while the devices are still to be searched for
 */

export const settings = element("plan-form", HTMLFormElement);

/** Steps share their features, and hold a reference to each. @type {Steps<Project>} */
export const steps = new Steps(
  "plan",
  ({ features, devices }) => 8 * features.length + 100 * devices.length,
);

/** Commits a change that calls for a new search. @param {Partial<Project>} changes */
export function replan(changes) {
  if (steps.current) steps.commit({ ...steps.current, outcome: undefined, ...changes });
}

/** Commits devices that are only to be reported on. @param {Device[]} devices */
export function rearrange(devices) {
  replan({ devices, outcome: { state: "edited" } });
}

/** @param {Device} device */
export function isFixed({ existing, kept }) {
  return Boolean(existing || kept);
}

/** @template T @param {T[]} items @param {T} old @param {T[]} others */
export function replaced(items, old, ...others) {
  return items.flatMap((item) => (item === old ? others : [item]));
}
