// Solves the current work, shows the placement as it improves, and stops or continues the search.
import { saveFrom } from "../shared/downloads.js";
import { Job } from "../shared/job.js";
import { messageOf } from "../shared/notices.js";
import { element, onClick, setEnabled, setText, showSummary } from "../shared/page.js";
import { curlOf, fetchEvents, quoted, urlOf } from "../shared/service.js";
import { csvOf, drawingFileOf, pictureOf } from "./downloads.js";
import { readingJob } from "./files.js";
import { FLOOR, gridOfRows, hasAny } from "./grid.js";
import { applicable, requestFor, textOf } from "./request.js";
import { summaryOf } from "./summary.js";
import { showBoard, shownScene } from "./view.js";
import { settings, steps } from "./work.js";

/** @typedef {import("./work.js").Work} Work */
/** @typedef {import("./summary.js").Answer} Answer */
/** @typedef {{work: Work, request: import("./request.js").Request}} Task */

const LONGEST_INLINE_REQUEST = 3000;
const NEEDS_FILE = "# First save request.json here, with the “Request” button above.\n";
const NO_FLOOR = {
  headline: "No floor",
  detail: "Every cell is a wall. Paint floor, or change how the file is read.",
};

const job = new Job("board", settings, element("board-result", HTMLElement));

/** What was last asked; none while a setting cannot be used. @type {Task | undefined} */
let task;
/** The best answer to that so far. @type {Answer | undefined} */
let answer;

/** @param {[number, number][]} positions */
function cellsOf(positions) {
  return positions.map(([row, column]) => ({ row, column }));
}

/** @param {boolean} running */
function showActions(running) {
  setEnabled("board-stop", running);
  setEnabled("board-search", !running && Boolean(task) && answer?.state !== "proven");
  setEnabled("board-csv", running || Boolean(answer));
  setEnabled("board-picture", running || Boolean(answer));
  setEnabled("board-request", Boolean(task));
}

function showCurl() {
  const text = task ? textOf(task.request) : "";
  const inline = text.length <= LONGEST_INLINE_REQUEST;
  const command = curlOf(
    urlOf("guardians"),
    `--data-binary ${inline ? quoted(text) : "@request.json"}`,
  );
  setText("board-curl", text && (inline ? command : NEEDS_FILE + command));
}

/** @param {Task} asked @param {Answer} best */
function showAnswer({ work: { board, values }, request }, best) {
  answer = best;
  const { guardians, coverage, certificate } = best;
  const { targets, undefended } = showBoard({ board, guardians, coverage, certificate });
  const weighted = Boolean(request.weights ?? request.demand);
  showSummary("board", summaryOf(best, values.goal, { targets, undefended, weighted }));
  showActions(best.state === "searching");
}

/** Marks the cells that the message names. @param {Work} work @param {unknown} error */
function showFailure({ board }, error) {
  if (task && answer) return showAnswer(task, { ...answer, state: "stopped" });
  const places = [...messageOf(error).matchAll(/\brow (\d+), column (\d+)/g)];
  const faults = cellsOf(places.map(([, row, column]) => [Number(row) - 1, Number(column) - 1]));
  showBoard({ board, faults });
  showSummary("board", { headline: "No answer" });
  showActions(false);
}

/** The last placement stays in sight until the next, on a board of the same size. @param {Work} work */
function showWaiting({ board }) {
  const before = shownScene()?.contents;
  const kept =
    before?.board.width === board.width && before.board.height === board.height
      ? before
      : undefined;
  const guardians = kept?.guardians?.filter(
    ({ row, column }) => board.cells[row * board.width + column],
  );
  showBoard({ board, guardians, coverage: kept?.coverage });
  showSummary("board", { headline: "Solving…" });
  showActions(true);
}

/** Takes a reply, or a report of progress. @param {Task} asked @param {any} reply */
function receive(asked, reply) {
  const { optimal, positions, coverage, weight, defended, guardians } = reply;
  if (!positions) return;
  const { board, values } = asked.work;
  if (applicable(values, board).seconds) steps.amend({ start: positions });
  showAnswer(asked, {
    ...reply,
    state: optimal === undefined ? "searching" : optimal ? "proven" : "unproven",
    guardians: cellsOf(positions),
    coverage: coverage && gridOfRows(coverage, { "+": 1 }).cells,
    value: reply.value ?? weight ?? (values.goal === "cover" ? defended : guardians),
  });
}

/** @param {Work} work @param {import("../shared/service.js").Call} call */
async function ask(work, call) {
  task = answer = undefined;
  showCurl();
  const asked = { work, request: { ...requestFor(work.board, work.values), start: work.start } };
  task = asked;
  showCurl();
  showWaiting(work);
  if (!hasAny(work.board, FLOOR)) {
    showActions(false);
    return showSummary("board", NO_FLOOR);
  }
  const include = work.values.goal === "most" ? "positions" : "positions,coverage";
  const url = urlOf("guardians", { format: "events", include });
  const body = JSON.stringify(asked.request);
  receive(asked, await fetchEvents(url, body, call, (progress) => receive(asked, progress)));
  showCurl(); // A token may have been asked for meanwhile.
}

/** The work is read on each try, so "Try again" starts from the best that was found. */
export function solve() {
  job.run(async (call) => steps.current && ask(steps.current, call), {
    failed: (error) => steps.current && showFailure(steps.current, error),
  });
}

export function solveIfUnanswered() {
  if (!answer) solve();
}

/** Hanging up ends the server's work. The request then carries what was found, so that it is kept. */
export function stop() {
  const wasRunning = job.isRunning;
  job.cancel();
  if (!task || !wasRunning) return;
  if (answer) {
    task.request.start = steps.current?.start;
    showCurl();
    return showAnswer(task, { ...answer, state: "stopped" });
  }
  showBoard({ board: task.work.board });
  showSummary("board", { headline: "Stopped", detail: "No placement had been found yet." });
  showActions(false);
}

/** The same seed would repeat the same moves. */
function searchOn() {
  const work = steps.current;
  if (!work) return;
  const seed = String((Number(work.values.seed) + 1) % Number.MAX_SAFE_INTEGER);
  steps.commit({ ...work, values: { ...work.values, seed } });
}

/**
 * A file waits for a reading, which a value that was typed just now may have started.
 * @param {string} button
 * @param {string} name
 * @param {() => Promise<Blob | undefined> | Blob | undefined} contentsOf
 */
function offer(button, name, contentsOf) {
  onClick(`board-${button}`, () =>
    saveFrom(name, () => readingJob.finished().then(contentsOf), settings),
  );
}

/** Waits for the answer. @param {(scene: import("./scene.js").Scene) => Blob | Promise<Blob>} contentsOf */
async function placementAs(contentsOf) {
  await job.finished();
  const scene = answer && shownScene();
  return scene && contentsOf(scene);
}

onClick("board-stop", stop);
onClick("board-search", searchOn);
offer("csv", "guardians.csv", () => placementAs(csvOf));
offer("picture", "guardians.png", () => placementAs(pictureOf));
offer(
  "request",
  "request.json",
  () => task && new Blob([textOf(task.request)], { type: "application/json" }),
);
offer("drawing", "board.txt", () => steps.current && drawingFileOf(steps.current.board));
