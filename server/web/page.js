// Small helpers for the document.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`no ${type.name} #${id}`);
  return found;
}

/** @param {string} id @param {() => void} action */
export function onClick(id, action) {
  element(id, HTMLButtonElement).addEventListener("click", action);
}

/** @param {HTMLFormElement} form @param {string} name */
export function inputsNamed(form, name) {
  return [...form.querySelectorAll("input")].filter((input) => input.name === name);
}

/** The values of the fields that are enabled and not empty. @param {HTMLFormElement} form */
export function valuesOf(form) {
  const values = new URLSearchParams();
  for (const [name, value] of new FormData(form)) if (value) values.set(name, String(value));
  return values;
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} panel @param {string} headline @param {string} [remark] @param {string} [tone] */
export function showResult(panel, headline, remark = "", tone = "") {
  const strong = Object.assign(document.createElement("strong"), { textContent: headline });
  const badge = Object.assign(document.createElement("span"), {
    textContent: remark,
    className: tone,
  });
  element(`${panel}-result`, HTMLElement).replaceChildren(strong, remark ? badge : "");
  element(`${panel}-error`, HTMLElement).hidden = true;
}

/** @param {string} panel @param {unknown} error */
export function showError(panel, error) {
  const line = element(`${panel}-error`, HTMLElement);
  line.textContent = error instanceof Error ? error.message : String(error);
  line.hidden = false;
}

/** @param {Blob} contents @param {string} name */
export function download(contents, name) {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
