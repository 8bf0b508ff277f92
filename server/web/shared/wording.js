// Puts a message in the page's terms: the API's names become the labels of the page's controls.
import { fieldsOf } from "./form.js";

/** Quoted text, which is the user's own and stays as it is, or a name with an optional `=value`. */
const TERM = /\B'[^']*'|\b([a-z_]+)\b(=[\w.]*\w|=)?/g;
/** Names that are also ordinary words. They are names before `=`, or after the words below. */
const ORDINARY =
  /^(land|lakes|walls|cell|open|outside|rows|columns|seconds|budget|range|share|need|power|mount|model|units|layers|close|length|note|step|cost|picture|height|gap|border|starts)$/;
const BEFORE_A_NAME = /(^|\b(lower|raise|change|larger|smaller|give|needs|and) )$/i;

/** The layers are painted, not typed, so the advice on them is put as what to paint. */
const LAYER_ADVICE = {
  "Add sites": "Paint “Floor” over some “No mounting”",
  "leave them out of targets": "paint them with “Ignore”",
  "leave it out of targets": "paint it with “Ignore”",
  "every site": "every place for a guardian",
};

/** Limits that the API states in its own units. @param {string} message */
function inPageUnits(message) {
  return message
    .replace(/from (\S+) to 9007199254740991/, "from $1 up, with at most 15 digits")
    .replace(
      /(\d+)(, the server's timeout) in milliseconds/,
      (_, n, rest) => `${n / 1000} seconds${rest}`,
    );
}

/** @param {HTMLInputElement} input */
function labelOf(input) {
  const label = input.closest(".field")?.querySelector(".name");
  return `“${label?.textContent?.trim() ?? input.name}”`;
}

/** @param {HTMLInputElement[]} inputs of one name @param {string} value */
function choiceOf(inputs, value) {
  const button = inputs.find((input) => input.type === "radio" && input.value === value);
  return button ? `“${button.labels?.[0].textContent?.trim()}”` : value;
}

/**
 * Returns the reworded message, and the first field that it names.
 * @param {string} message
 * @param {HTMLFormElement} form
 */
export function reword(message, form) {
  const fields = fieldsOf(form);
  /** @type {HTMLInputElement | undefined} */
  let field;
  let text = message.replace(TERM, (term, name, assignment, at) => {
    if (!name) return term;
    const inputs = fields.filter((input) => [input.name, input.dataset.api].includes(name));
    const isWord = ORDINARY.test(name) && !assignment && !BEFORE_A_NAME.test(message.slice(0, at));
    if (!inputs.length || isWord) return term;
    field ??= inputs[0];
    const value = assignment?.slice(1);
    return labelOf(inputs[0]) + (value ? ` = ${choiceOf(inputs, value)}` : "");
  });
  text = inPageUnits(text);
  for (const [advice, painting] of Object.entries(LAYER_ADVICE))
    text = text.replace(advice, painting);
  const sentence = text.replace(/^./, (first) => first.toUpperCase()).replace(/[^.?]$/, "$&.");
  return { text: sentence, field };
}
