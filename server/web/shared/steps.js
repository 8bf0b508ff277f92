// Every step of a panel's work, for Undo and Redo, with their buttons and keys.
import { isTyping } from "./form.js";
import { element, onClick, setEnabled } from "./page.js";

/** The oldest steps are forgotten when all of them take more bytes than this. */
const MOST_BYTES = 200e6;

/** @template Work is never changed in place, so an old one can be returned to */
export class Steps {
  /** @type {Work[]} */
  #steps = [];
  #position = -1;
  /** @type {(work: Work) => void} */
  #changed = () => {};
  /** @type {(() => void) | undefined} */
  #takeBack;

  /** @param {string} panel @param {(work: Work) => number} bytesOf */
  constructor(panel, bytesOf) {
    this.panel = panel;
    this.bytesOf = bytesOf;
    onClick(`${panel}-undo`, () => this.#move(-1));
    onClick(`${panel}-redo`, () => this.#move(1));
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** There is none until the first has loaded. @returns {Work | undefined} */
  get current() {
    return this.#steps[this.#position];
  }

  /** @param {(work: Work) => void} listener */
  onChange(listener) {
    this.#changed = listener;
  }

  /** @param {Work} work */
  commit(work) {
    const steps = this.#steps;
    steps.splice(this.#position + 1, Infinity, work);
    let bytes = steps.reduce((sum, step) => sum + this.bytesOf(step), 0);
    while (bytes > MOST_BYTES && steps.length > 1) bytes -= this.bytesOf(steps.splice(0, 1)[0]);
    this.#goTo(steps.length - 1);
  }

  /** Adds what a search has found to the current step, and tells nobody. @param {Partial<Work>} found */
  amend(found) {
    this.#steps[this.#position] = { ...this.#steps[this.#position], ...found };
  }

  /** While something is half drawn, Undo takes back part of that instead. @param {(() => void) | undefined} takeBack */
  setHalfDrawn(takeBack) {
    this.#takeBack = takeBack;
    this.#showButtons();
  }

  #showButtons() {
    setEnabled(`${this.panel}-undo`, this.#position > 0 || Boolean(this.#takeBack));
    setEnabled(`${this.panel}-redo`, this.#position + 1 < this.#steps.length);
  }

  /** @param {-1 | 1} direction */
  #move(direction) {
    if (direction < 0 && this.#takeBack) this.#takeBack();
    else if (this.#position + direction in this.#steps) this.#goTo(this.#position + direction);
  }

  /** @param {number} position */
  #goTo(position) {
    this.#position = position;
    this.#showButtons();
    this.#changed(this.#steps[position]);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const key = event.key.toLowerCase();
    if (isTyping(event) || element(this.panel, HTMLElement).hidden) return;
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    this.#move(key === "y" || event.shiftKey ? 1 : -1);
  }
}
