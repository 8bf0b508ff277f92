// Small helpers for the document.

const TOO_LARGE = "This browser could not make a picture of that size.";

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`no ${type.name} #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
export function make(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

/** @param {string} id @param {() => void} action */
export function onClick(id, action) {
  element(id, HTMLButtonElement).addEventListener("click", () => action());
}

/** @param {string} id @param {string} text */
export function setText(id, text) {
  element(id, HTMLElement).textContent = text;
}

/** @param {string} id @param {boolean} shown */
export function setShown(id, shown) {
  element(id, HTMLElement).hidden = !shown;
}

/** @param {string} id @param {boolean} enabled */
export function setEnabled(id, enabled) {
  element(id, HTMLElement).toggleAttribute("disabled", !enabled);
}

/** @param {number} value */
export function figure(value) {
  return value.toLocaleString("en", { maximumFractionDigits: 2 });
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Rounded down, so that only the whole is 100%. @param {number} part @param {number} whole */
export function percent(part, whole) {
  return `${Math.floor((1000 * part) / whole) / 10}%`;
}

/** @param {number} value @param {number} least @param {number} most */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/**
 * @typedef {{headline: string, badge?: string, tone?: "proven" | "open", detail?: string}} Summary
 */

/** @param {string} panel @param {Summary} summary */
export function showSummary(panel, { headline, badge = "", tone, detail = "" }) {
  setText(`${panel}-headline`, headline);
  setText(`${panel}-badge`, badge);
  setText(`${panel}-detail`, detail);
  element(`${panel}-badge`, HTMLElement).className = `badge ${tone ?? ""}`;
}

/** @param {Blob} contents @param {string} name */
export function download(contents, name) {
  const href = URL.createObjectURL(contents);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {HTMLCanvasElement} canvas */
export function penOf(canvas) {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error(TOO_LARGE);
  return pen;
}

/** @param {HTMLCanvasElement} canvas @returns {Promise<Blob>} */
export function pngOf(canvas) {
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error(TOO_LARGE)))),
  );
}

/** Connects a panel's Open button to its file chooser. @param {string} panel @param {(files: File[]) => void} open */
export function onFiles(panel, open) {
  const chooser = element(`${panel}-file`, HTMLInputElement);
  onClick(`${panel}-open`, () => chooser.click());
  chooser.addEventListener("change", () => {
    if (chooser.files?.length) open([...chooser.files]);
    chooser.value = "";
  });
}

/**
 * The members of a JSON object that are not null; none where the file is something else.
 * @param {Blob} file
 * @returns {Promise<Record<string, any> | undefined>}
 */
export async function membersOf(file) {
  if (!(await file.slice(0, 1024).text()).trimStart().startsWith("{")) return undefined;
  try {
    const members = Object.entries(JSON.parse(await file.text()));
    return Object.fromEntries(members.filter(([, value]) => value !== null));
  } catch {
    return undefined; // The server then says what is wrong with it.
  }
}
