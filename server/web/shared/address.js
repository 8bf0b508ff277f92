// The URL's fragment, which holds the panel on show and its settings, and never reaches the server.
import { checkChoices, defaultsOf } from "./form.js";

/** @typedef {import("./form.js").Values} Values */

/** @returns {Values} */
export function readAddress(hash = location.hash) {
  return Object.fromEntries(new URLSearchParams(hash.slice(1)));
}

/** Where a panel was last, in any tab of this browser. @param {string} panel */
export function latestAddress(panel) {
  try {
    const hash = localStorage.getItem(`gridward-${panel}`);
    return hash ? readAddress(hash) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {Values} values
 * @param {boolean} isStep whether Back should return to the address before
 */
export function writeAddress(values, isStep) {
  const hash = `#${new URLSearchParams(values)}`;
  try {
    if (Object.keys(values).length > 1) localStorage.setItem(`gridward-${values.panel}`, hash);
  } catch {} // Where storage is blocked, only the address itself leads back to the work.
  if (hash === location.hash) return;
  if (isStep) history.pushState(null, "", hash);
  else history.replaceState(null, "", hash);
}

/**
 * The values that differ from the form's defaults.
 * @param {HTMLFormElement} form
 * @param {Values} values
 */
export function unusual(form, values) {
  const defaults = defaultsOf(form);
  return Object.fromEntries(Object.entries(values).filter(([name, v]) => v !== defaults[name]));
}

/**
 * The form's values according to an address.
 * @param {HTMLFormElement} form
 * @param {Values} address
 */
export function valuesIn(form, address) {
  const values = defaultsOf(form);
  for (const name of Object.keys(values)) values[name] = address[name] ?? values[name];
  checkChoices(form, values);
  return values;
}
