// Files to take away. The server draws the sheet, for the devices as they stand on screen.
import { saveFrom } from "../shared/downloads.js";
import { element, onClick } from "../shared/page.js";
import { fetchBlob } from "../shared/service.js";
import { archiveOf } from "./archive.js";
import { decoded, rasterised } from "./pictures.js";
import { settings, steps } from "./project.js";
import { reportRequest } from "./request.js";
import { solvingJob } from "./solving.js";

/** @typedef {import("../shared/service.js").Call} Call */

/** The style sheet prints this alone, on one page, while it has a source. */
const printed = element("printed-sheet", HTMLImageElement);

/** Waits for a search, which a setting that was typed just now may have started. @param {string} format @param {Call} call */
async function fetchReport(format, call) {
  await solvingJob.finished();
  if (!steps.current) throw new Error("there is no plan");
  return fetchBlob(...reportRequest(steps.current, format), call);
}

/** @param {Call} call */
async function sheetAsPng(call) {
  const image = await decoded(await fetchReport("svg", call));
  if (!image) throw new Error("this browser could not draw the sheet");
  return (await rasterised(image, true)).png;
}

/** @param {Call} call */
async function printSheet(call) {
  printed.src = URL.createObjectURL(await fetchReport("svg", call));
  await printed.decode();
  document.body.dataset.paper =
    printed.naturalWidth >= printed.naturalHeight ? "landscape" : "portrait";
  print();
  return undefined;
}

onClick("plan-svg", () => saveFrom("sheet.svg", (call) => fetchReport("svg", call), settings));
onClick("plan-png", () => saveFrom("sheet.png", sheetAsPng, settings));
onClick("plan-print", () => saveFrom("Printing", printSheet, settings));
onClick("plan-csv", () => saveFrom("devices.csv", (call) => fetchReport("csv", call), settings));
onClick("plan-geojson", () =>
  saveFrom("plan.geojson", (call) => fetchReport("geojson", call), settings),
);
onClick("plan-project", () =>
  saveFrom("project.json", async () => steps.current && archiveOf(steps.current), settings),
);

/** Call after each change, so that the browser's own Print never gives an earlier sheet. */
export function dropPrintedSheet() {
  URL.revokeObjectURL(printed.src);
  printed.removeAttribute("src");
  delete document.body.dataset.paper;
}
