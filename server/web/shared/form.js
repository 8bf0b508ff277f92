// A form's fields as plain values. Numbers are typed into text fields, because a browser hides the
// text of a number field that it cannot read, and the mistake could then not be named.

/**
 * @typedef {Record<string, string>} Values the text of each field; "" where it is empty or unticked
 */

/** A mistake in one field. Its message starts with the field's name, as the server's do. */
export class FieldError extends Error {}

/** The field whose text has been edited and not yet committed. @type {HTMLInputElement | undefined} */
let typedIn;

/** @param {HTMLFormElement} form */
export function fieldsOf(form) {
  return [...form.querySelectorAll("input")].filter((input) => input.name);
}

/** @param {HTMLInputElement} input */
function isChoice(input) {
  return input.type === "radio" || input.type === "checkbox";
}

/** Whether a key is meant for the text of a field. @param {Event} event */
export function isTyping({ target }) {
  return target instanceof HTMLInputElement && ["text", "password"].includes(target.type);
}

/** @param {HTMLInputElement} input */
function textOf(input) {
  const text = "exact" in input.dataset ? input.value : input.value.trim();
  // Many phones offer only a decimal comma. "1,000" is left alone, since it could mean a thousand.
  return input.inputMode === "decimal" ? text.replace(/^(\d*),(?!\d{3}$)/, "$1.") : text;
}

/** Disabled fields are read too, so that they keep their values. @param {HTMLFormElement} form */
export function valuesOf(form) {
  /** @type {Values} */
  const values = {};
  for (const input of fieldsOf(form))
    if (!isChoice(input) || input.checked) values[input.name] = textOf(input);
    else values[input.name] ??= "";
  return values;
}

/** The values that the page's markup gives. @param {HTMLFormElement} form */
export function defaultsOf(form) {
  const copy = /** @type {HTMLFormElement} */ (form.cloneNode(true));
  copy.reset();
  return valuesOf(copy);
}

/** @param {HTMLFormElement} form @returns {NodeListOf<HTMLInputElement>} */
function slidersOf(form) {
  return form.querySelectorAll("input[data-slides]");
}

/** Leaves alone a field that is being typed in. @param {HTMLFormElement} form @param {Values} values */
export function setValues(form, values) {
  for (const input of fieldsOf(form).filter(({ name }) => name in values))
    if (isChoice(input)) input.checked = input.value === values[input.name];
    else if (input !== typedIn && input.value !== values[input.name])
      input.value = values[input.name];
  moveSliders(form);
}

/**
 * Throws unless every value is one that its buttons offer.
 * @param {HTMLFormElement} form
 * @param {Values} values
 */
export function checkChoices(form, values) {
  const choices = fieldsOf(form).filter(isChoice);
  for (const { name, type } of choices) {
    const value = values[name];
    const offered = choices.some((input) => input.name === name && input.value === value);
    if (!offered && !(type === "checkbox" && value === ""))
      throw new FieldError(`${name} cannot be '${value}'`);
  }
}

/**
 * Hides the fields that do not apply.
 * @param {HTMLFormElement} form
 * @param {Record<string, boolean>} applies
 */
export function offerFields(form, applies) {
  for (const input of fieldsOf(form).filter(({ name }) => name in applies))
    input.closest(".field")?.toggleAttribute("hidden", !applies[input.name]);
}

/** @param {HTMLFormElement} form */
function moveSliders(form) {
  const values = valuesOf(form);
  for (const slider of slidersOf(form)) slider.value = values[slider.dataset.slides ?? ""];
}

/**
 * Calls `changed` when a value is committed.
 * @param {HTMLFormElement} form
 * @param {() => void} changed
 */
export function onChange(form, changed) {
  for (const slider of slidersOf(form))
    slider.addEventListener("input", () =>
      setValues(form, { [slider.dataset.slides ?? ""]: slider.value }),
    );
  function commit() {
    typedIn = undefined;
    moveSliders(form);
    changed();
  }
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", commit);
  form.addEventListener("focusout", ({ target }) => target === typedIn && commit());
  form.addEventListener("input", (event) => {
    if (!(event.target instanceof HTMLInputElement) || event.target.type !== "text") return;
    // The browser's own Undo may alter any field, and no change event need follow.
    if (event instanceof InputEvent && event.inputType.startsWith("history")) commit();
    else typedIn = event.target;
  });
}

/** @param {Values} a @param {Values} b @returns {string[]} the names whose values differ */
export function differences(a, b) {
  return Object.keys({ ...a, ...b }).filter((name) => a[name] !== b[name]);
}

/**
 * @param {Values} values
 * @param {string} name
 * @param {{least: number, most?: number, whole?: boolean}} range
 */
export function numberIn(values, name, { least, most = Number.MAX_SAFE_INTEGER, whole = false }) {
  const text = values[name];
  const value = (whole ? /^\d+$/ : /^-?(\d+\.?\d*|\.\d+)$/).test(text) ? Number(text) : Number.NaN;
  if (value >= least && value <= most) return value;
  const allowed = `${whole ? "a whole number" : "a number"} from ${least} to ${most}`;
  throw new FieldError(`${name} must be ${allowed}, not ${text ? `'${text}'` : "empty"}`);
}

// A touch on a canvas or a button moves no focus, so it would leave a typed value uncommitted.
addEventListener("pointerdown", ({ target }) => target === typedIn || typedIn?.blur(), true);
