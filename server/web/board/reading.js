// Turns a file into a board. The server reads it with its layers, so each form of the API works.
import { membersOf } from "../shared/page.js";
import { fetchJson, urlOf } from "../shared/service.js";
import { cellsWith, gridOfRows, IGNORED, NO_MOUNT, PIN } from "./grid.js";
import { valuesOfRequest } from "./request.js";

/** @typedef {import("../shared/form.js").Values} Values */
/** @typedef {import("./request.js").Request} Request */
/** @typedef {{side?: number, json?: Request}} Contents `side` is a picture's longer one */
/** @typedef {{board: import("./grid.js").Board, values?: Values, start?: number[][]}} Reading */

const PICTURE_OPTIONS = ["cell", "threshold", "invert"];
const BOARD_OPTIONS = ["outside", "min_part", "open", "open_values"];
/** A picture's first cell size gives about this many cells along its longer side. */
const USUAL_SIDE = 150;

/** Browsers cannot decode PBM, PGM or PPM, which start at a pixel to a cell. @param {File} file @returns {Promise<Contents>} */
export async function inspect(file) {
  if (/^P[1-6]\s/.test(await file.slice(0, 3).text())) return { side: 1 };
  const bitmap = await createImageBitmap(file).catch(() => undefined);
  return bitmap ? { side: Math.max(bitmap.width, bitmap.height) } : { json: await membersOf(file) };
}

/** The options to read a file with at first. @param {Contents} contents @returns {Values} */
export function firstOptions({ side = 1, json = {} }) {
  const given = BOARD_OPTIONS.filter((name) => name in json).map((name) => [name, `${json[name]}`]);
  return { cell: String(Math.ceil(side / USUAL_SIDE)), ...Object.fromEntries(given) };
}

/** Flags the floor that a layer leaves out. @param {Uint8Array} cells @param {string[] | undefined} layer @param {number} flag */
function flagOutside(cells, layer, flag) {
  const inside = layer && gridOfRows(layer).cells;
  for (let i = 0; inside && i < cells.length; i++) if (cells[i] && !inside[i]) cells[i] |= flag;
}

/** A request's board and layers, and its other members. @param {Request} request */
function partsOf({ grid, pins, sites, targets, start, ...settings }) {
  for (const name of BOARD_OPTIONS) delete settings[name];
  return {
    body: JSON.stringify({ grid, pins, sites, targets, start }),
    ...valuesOfRequest(settings),
  };
}

/**
 * @param {import("./work.js").Source} source
 * @param {Contents} contents
 * @param {import("../shared/service.js").Call} call
 * @returns {Promise<Reading>}
 */
export async function read({ file, options, isPicture }, { json }, call) {
  const names = [...(isPicture ? PICTURE_OPTIONS : []), ...BOARD_OPTIONS];
  const query = Object.fromEntries(names.filter((n) => options[n]).map((n) => [n, options[n]]));
  const isRequest = json?.grid && !("guardians" in json || "possible" in json);
  const request = isRequest ? partsOf(json) : undefined;
  const reply = await fetchJson(urlOf("board", query), request?.body ?? file, call);
  const grid = gridOfRows(reply.grid);
  flagOutside(grid.cells, reply.sites, NO_MOUNT);
  flagOutside(grid.cells, reply.targets, IGNORED);
  const start =
    reply.start && cellsWith(gridOfRows(reply.start), PIN).map(({ row, column }) => [row, column]);
  return { board: { ...grid, extras: request?.extras }, values: request?.values, start };
}
