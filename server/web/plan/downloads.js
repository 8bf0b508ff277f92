// Files to take away. The server draws the sheet, for the devices as they stand on screen.
import { saveFrom } from "../shared/downloads.js";
import { element, onClick } from "../shared/page.js";
import { fetchBlob } from "../shared/service.js";
import { archiveOf } from "./archive.js";
import { readingJob } from "./files.js";
import { decoded, rasterised } from "./pictures.js";
import { settings, steps } from "./project.js";
import { reportRequest } from "./request.js";
import { solvingJob } from "./solving.js";

/** @typedef {import("../shared/service.js").Call} Call */

/** The style sheet prints this alone, on one page, while it has a source. */
const printed = element("printed-sheet", HTMLImageElement);

/** Waits for a reading or a search, which a value that was typed just now may have started. @param {string} format @param {Call} call */
async function fetchReport(format, call) {
  await readingJob.finished();
  await solvingJob.finished();
  if (!steps.current) throw new Error("there is no plan");
  return fetchBlob(...reportRequest(steps.current, format), call);
}

async function projectFile() {
  await readingJob.finished();
  return steps.current && archiveOf(steps.current);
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

/** @param {string} button @param {string} name @param {Parameters<typeof saveFrom>[1]} contentsOf */
function offer(button, name, contentsOf) {
  onClick(`plan-${button}`, () => saveFrom(name, contentsOf, settings));
}

offer("svg", "sheet.svg", (call) => fetchReport("svg", call));
offer("png", "sheet.png", sheetAsPng);
offer("print", "Printing", printSheet);
offer("csv", "devices.csv", (call) => fetchReport("csv", call));
offer("geojson", "plan.geojson", (call) => fetchReport("geojson", call));
offer("project", "project.json", projectFile);

/** Call after each change, so that the browser's own Print never gives an earlier sheet. */
export function dropPrintedSheet() {
  URL.revokeObjectURL(printed.src);
  printed.removeAttribute("src");
  delete document.body.dataset.paper;
}
