// Plans to start from.
import { gridOfRows } from "./grid.js";
import { unpack } from "./packing.js";

/** Offices around an atrium, with a pin at the entrance. Addresses of release 1.1 name this board. */
const OFFICE =
  "66-100-eJztl0sOgCAMBSXGhfe_sCsTIgWGTwD1za7YOpAqhG0TBTgfHsEMOeSQQ453Oby9EUYg4REbs-uIHCs6LIJEsxq_Lv_VY0d8HcDh3B5AquR4jyNEjr79MJGjtB9on1yl560OQptjxPkx5owirOeo45-OhXtu3iH6Ou7iwyezJ6ZnEn1qOdA6yMjHHE4O7ID9qLP-0zH5_zgHOBIjkx0CcgEnwRmj";

export function officeBoard() {
  return unpack(OFFICE);
}

export function contestBoard() {
  return gridOfRows([
    "##.......##.....",
    "#........##.....",
    "....#...........",
    "...###......#...",
    "....#.......#...",
    "........G...###.",
    "................",
    "..##.....#......",
    "..##.....#.....#",
    ".........#....##",
  ]);
}
