// A small office to start from, in metres.
import { makeFeature } from "./geometry.js";

/** Each row is a kind, a material, and x and y of each corner. Walls leave room for the doors. @type {[string, string, ...number[]][]} */
const OFFICE = [
  ["floor", "", 0, 0, 26, 0, 26, 10, 21, 16, 0, 16],
  ["void", "", 11, 4, 15, 4, 15, 7, 11, 7],
  ["wall", "brick", 12, 0, 0, 0, 0, 16, 21, 16, 26, 10, 26, 0, 14, 0],
  ["door", "glass", 12, 0, 14, 0],
  ["wall", "drywall", 0, 11, 3.5, 11],
  ["door", "wood", 3.5, 11, 4.5, 11],
  ["wall", "drywall", 4.5, 11, 8.5, 11],
  ["door", "wood", 8.5, 11, 9.5, 11],
  ["wall", "drywall", 9.5, 11, 10, 11, 10, 16],
  ["wall", "drywall", 5, 11, 5, 16],
  ["wall", "glass", 10, 11, 15.5, 11],
  ["door", "glass", 15.5, 11, 16.5, 11],
  ["wall", "drywall", 16.5, 11, 17, 11, 17, 16],
  ["wall", "drywall", 0, 8, 6, 8, 6, 5.5],
  ["wall", "drywall", 6, 4, 6, 0],
  ["wall", "concrete", 26, 7, 20, 7, 20, 4],
  ["door", "metal", 20, 4, 20, 3],
  ["wall", "concrete", 20, 3, 20, 0],
];

export const sampleFeatures = OFFICE.map(([kind, material, ...numbers]) => {
  const path = numbers.flatMap((x, i) => (i % 2 ? [] : [[x, numbers[i + 1]]]));
  return material
    ? makeFeature("LineString", path, { kind, material })
    : makeFeature("Polygon", [[...path, path[0]]], { kind });
});
