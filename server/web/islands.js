// The Islands panel.
import { recallForm, rememberForm } from "./address.js";
import {
  counted,
  download,
  element,
  inputsNamed,
  onClick,
  showError,
  showResult,
  valuesOf,
} from "./page.js";
import { ask, latestOnly, showCurl, urlOf } from "./service.js";

/** @type {Record<string, string>} */
const FILE_NAMES = { text: "islands.txt", png: "islands.png", tiled: "islands.tmj" };

const form = element("islands-form", HTMLFormElement);
const picture = element("map", HTMLImageElement);
const actions = element("map-actions", HTMLElement);

/** @type {string[]} */
let grid = [];

/** @param {string} format */
function urlFor(format) {
  const query = valuesOf(form);
  if (format !== "png") query.delete("scale");
  query.set("format", format);
  return urlOf("islands", query);
}

function hideMap() {
  picture.hidden = actions.hidden = true;
}

/** @param {AbortSignal} signal */
async function draw(signal) {
  const lattice = valuesOf(form).get("style") === "lattice";
  for (const input of ["land", "min_size", "sizes"].flatMap((name) => inputsNamed(form, name)))
    input.disabled = lattice;
  rememberForm(form);
  showCurl("islands", urlFor("png"), " -o islands.png");
  const reply = await (await ask(urlFor("json"), { signal })).json();
  if (!reply.possible) {
    hideMap();
    showResult(
      "islands",
      "Impossible",
      `at most ${counted(reply.max_islands, "island")} can fit`,
      "unproven",
    );
    return;
  }
  const image = await (await ask(urlFor("png"), { signal })).blob();
  URL.revokeObjectURL(picture.src);
  picture.src = URL.createObjectURL(image);
  picture.alt = `A map of ${counted(reply.k, "island")}`;
  picture.hidden = actions.hidden = false;
  grid = reply.grid;
  showResult("islands", counted(reply.k, "island"), `${counted(reply.land_cells, "cell")} of land`);
}

export const refreshIslands = latestOnly("islands", draw, hideMap);

/** @param {string} format */
async function save(format) {
  download(await (await ask(urlFor(format))).blob(), FILE_NAMES[format]);
}

/** @param {(board: string[]) => void} guard receives the map as a board whose cells are the land */
export function startIslands(guard) {
  recallForm(form);
  form.addEventListener("input", refreshIslands);
  onClick("new-seed", () => {
    inputsNamed(form, "seed")[0].valueAsNumber = Math.floor(Math.random() * 1e6);
    refreshIslands();
  });
  onClick("guard-map", () => {
    try {
      guard(grid.map((row) => row.replace(/./g, (symbol) => (symbol === "#" ? "." : "#"))));
    } catch (error) {
      showError("islands", error);
    }
  });
  for (const button of actions.querySelectorAll("button")) {
    const { format } = button.dataset;
    if (format)
      button.addEventListener("click", () =>
        save(format).catch((error) => showError("islands", error)),
      );
  }
}
