// What is known about the cell and the island under the cursor.
import { outlineOf } from "../shared/outline.js";
import { counted, figure, percent } from "../shared/page.js";

/** @typedef {{id: number, cells: number, box: number[], centre: number[]}} Island */

/**
 * A reply of GET /islands.
 * @typedef {object} World
 * @property {number} h
 * @property {number} w
 * @property {number} k
 * @property {number} land_cells
 * @property {number} [lakes]
 * @property {string[]} grid
 * @property {Island[]} [islands]
 * @property {number[][]} [labels]
 * @property {number[][]} [heights]
 * @property {number[][]} [starts]
 * @property {number[]} [shares]
 * @property {string[]} [biomes]
 * @property {Record<string, string>} [legend]
 * @property {number[][][]} [rivers]
 */

/** @typedef {{island: Island, outline: Path2D, text: string}} Facts */

/** @param {World} world @param {Island} island */
function peakOf({ labels, heights }, { id, box: [top, left, bottom, right] }) {
  let peak = 0;
  for (let row = top; labels && heights && row <= bottom; row++)
    for (let column = left; column <= right; column++)
      if (labels[row][column] === id) peak = Math.max(peak, heights[row][column]);
  return peak;
}

/** @param {World} world @param {Island} island @returns {Facts} */
export function factsOf(world, island) {
  const { id, cells, box, centre } = island;
  const [top, left, bottom, right] = box;
  const peak = peakOf(world, island);
  const facts = [
    `Island ${id}: ${counted(cells, "cell")} (${percent(cells, world.land_cells)} of the land)`,
    `${right - left + 1} wide and ${bottom - top + 1} high`,
    peak && `peak ${figure(peak)}`,
    `centre at row ${centre[0] + 1}, column ${centre[1] + 1}`,
  ];
  const outline = outlineOf(
    { top, left, bottom, right },
    (row, column) => world.labels?.[row]?.[column] === id,
  );
  return { island, outline, text: `${facts.filter(Boolean).join(", ")}.` };
}

/**
 * Islands are listed by their ids, from 1.
 * @param {World} world
 * @param {import("../shared/camera.js").Cell} cell
 */
export function islandAt({ islands, labels }, { row, column }) {
  return islands?.[(labels?.[row][column] ?? 0) - 1];
}

/** @param {World} world @param {import("../shared/camera.js").Cell} cell */
export function describeCell(world, { row, column }) {
  const { grid, heights, biomes, legend, rivers = [], starts = [] } = world;
  const isHere = (/** @type {number[]} */ at) => at[0] === row && at[1] === column;
  const player = starts.findIndex(isHere) + 1;
  const facts = [
    player > 0 && `start ${player}`,
    rivers.some((river) => river.some(isHere)) && "river",
    (biomes && legend?.[biomes[row][column]]) ?? (grid[row][column] === "#" ? "land" : "water"),
    heights && `height ${figure(heights[row][column])}`,
  ];
  return `${facts.filter(Boolean).join(", ")}.`;
}

/** @param {number[]} shares */
function describeShares(shares) {
  const [least, most] = [Math.min(...shares), Math.max(...shares)];
  const range = least < most ? `${figure(least)} to ` : "";
  return ` Each of ${shares.length} players is nearest to ${range}${counted(most, "cell")}.`;
}

/** @param {World} world @returns {import("../shared/page.js").Summary} */
export function summaryOf({ h, w, k, land_cells, lakes, islands = [], rivers = [], shares }) {
  const [largest, smallest] = [islands[0], islands.at(-1)];
  const sizes =
    k > 1 && smallest
      ? ` Islands have ${figure(smallest.cells)} to ${counted(largest.cells, "cell")}.`
      : "";
  return {
    headline: counted(k, "island"),
    badge: [lakes && counted(lakes, "lake"), rivers.length > 0 && counted(rivers.length, "river")]
      .filter(Boolean)
      .join(", "),
    detail: `${counted(land_cells, "cell")} of land, ${percent(land_cells, h * w)} of the map.${shares ? describeShares(shares) : sizes}`,
  };
}
