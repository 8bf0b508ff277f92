// Says what an answer is, and what is known of how good it is.
import { counted, figure, percent } from "../shared/page.js";

/**
 * @typedef {object} Answer
 * @property {"searching" | "stopped" | "proven" | "unproven"} state
 * @property {import("../shared/camera.js").Cell[]} guardians
 * @property {number} value what the goal optimises
 * @property {number} bound
 * @property {number} [seconds] searched so far
 * @property {Uint8Array} [coverage] 1 for each cell that is defended
 * @property {string[]} [certificate]
 * @property {string} [ways]
 */

const BADGES = {
  searching: "searching",
  stopped: "stopped early",
  proven: "✓ proven best",
  unproven: "not proven best",
};

const ADVICE = {
  searching: "",
  stopped: "A stopped search varies from run to run.",
  proven: "",
  unproven: "The search ended before a proof.",
};

/** @param {Answer} answer @param {string} goal @param {boolean} weighted */
function boundOf({ state, value, bound }, goal, weighted) {
  const limit = goal === "fewest" ? "at least" : "at most";
  if (weighted) {
    const total = `Total ${goal === "cover" ? "demand" : "weight"} ${figure(value)}`;
    return state === "proven" ? `${total}.` : `${total}; the best is ${limit} ${figure(bound)}.`;
  }
  if (goal === "cover")
    return state === "proven"
      ? "No more is possible."
      : `The limit is ${counted(bound, "cell")} or less.`;
  if (state === "proven") return goal === "most" ? "No more can fit." : "No fewer can do it.";
  return goal === "most"
    ? `At most ${figure(bound)} can fit.`
    : `That takes at least ${counted(bound, "guardian")}.`;
}

/**
 * @param {Answer} answer
 * @param {string} goal
 * @param {{targets: number, undefended: number, weighted: boolean}} floor
 * @returns {import("../shared/page.js").Summary}
 */
export function summaryOf(answer, goal, { targets, undefended, weighted }) {
  const { state, guardians, seconds, ways } = answer;
  const defended = targets - undefended;
  const share = goal === "cover" && targets ? `, ${percent(defended, targets)}` : "";
  const extent = undefended ? `${counted(defended, "cell")} of` : "all";
  const sentences = [
    goal !== "most" && `Defending ${extent} ${counted(targets, "cell")}.`,
    boundOf(answer, goal, weighted),
    ways && `Best placements: ${ways}.`,
    ADVICE[state],
  ];
  return {
    headline: counted(guardians.length, "guardian") + share,
    badge: BADGES[state] + (state === "searching" ? `, ${seconds?.toFixed(1)} s` : ""),
    tone: state === "proven" ? "proven" : "open",
    detail: sentences.filter(Boolean).join(" "),
  };
}

/** @param {boolean} pinned */
export function proofOf(pinned) {
  const pieces = "No domino or single cell can hold two guardians, and each holds one.";
  const proof = pinned
    ? `A pin rules out the crossed cells beside it. ${pieces} So with these pins, no more can fit.`
    : `${pieces} So no more can fit.`;
  return `${proof} On a large board, zoom in to see them.`;
}

/** Names the contest's problem, where the settings are its rules. @param {import("../shared/form.js").Values} values */
export function contestOf({ goal, radius, spacing, neighbors }) {
  const usual = neighbors === "4" && !spacing && (goal === "most" || Number(radius) === 1);
  if (!usual || goal === "cover") return "";
  const aim =
    goal === "most" ? "The White King fits the most" : "The Black King defends all with the fewest";
  return `This is the contest's rule: a guardian attacks the four cells beside it, and none may attack another. ${aim}.`;
}
