// Keeps a panel's work across reloads, in two places. The address holds the work, or names a draft
// of it. That takes a moment, so as the page goes away the latest work is also noted in the tab's
// own storage, which is written at once.
import { latestAddress, writeAddress } from "./address.js";
import { deserialise, serialise } from "./drafts.js";
import { dismiss, messageOf, notify } from "./notices.js";
import { element, showSummary } from "./page.js";

/** @typedef {import("./form.js").Values} Values */

/**
 * @template Work
 * @typedef {object} Keeping
 * @property {(work: Work) => object} recordOf gives JSON values and Blobs
 * @property {(record: any) => Promise<Work>} workOf
 * @property {(work: Work) => Promise<Values>} addressOf
 * @property {(address: Values) => Promise<Work>} workAt throws a message for the user
 * @property {() => Work | Promise<Work>} first what a new visitor sees
 * @property {(work: Work) => void} resume takes up work that is on show already
 */

/** Browsers refuse to change the address as often as a held key repeats. */
const MILLISECONDS_APART = 120;
const UNSAVED =
  "This browser would not store your work, so download it before you leave. If its storage is full, clearing this site's data makes room, and removes all drafts.";

const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
/** A reload may take an address that the page replaced before it went away. */
const reloadedHash = arrival?.type === "reload" ? location.hash : undefined;

/** @template Work */
export class Keeper {
  /** The address under which the current work was last shown. */
  #hash = "";
  #writtenAt = -Infinity;
  /** Counts what was begun, so that whatever has been overtaken is dropped. */
  #turn = 0;

  /** @param {import("./steps.js").Steps<Work>} steps @param {Keeping<Work>} keeping */
  constructor(steps, keeping) {
    this.steps = steps;
    this.keeping = keeping;
    addEventListener("pagehide", () => this.#note());
    document.addEventListener("visibilitychange", () => document.hidden && this.#note());
  }

  /** Call after each change. */
  async keep() {
    const mine = ++this.#turn;
    const { panel } = this.steps;
    dismiss("address");
    const wait = this.#writtenAt + MILLISECONDS_APART - performance.now();
    if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
    const work = this.steps.current;
    if (mine !== this.#turn || !work) return;
    const address = await this.keeping.addressOf(work).catch(() => undefined);
    if (mine !== this.#turn || element(panel, HTMLElement).hidden) return;
    if (!address) return notify("draft", UNSAVED);
    dismiss("draft");
    writeAddress({ panel, ...address }, false);
    this.#hash = location.hash;
    this.#writtenAt = performance.now();
  }

  /** Drops what is under way, which would land on another step of the browser's history. */
  leave() {
    this.#turn++;
  }

  /** Shows the work at an address or, with none, the latest. @param {Values} [address] */
  async open(address) {
    const mine = ++this.#turn;
    const { panel, current } = this.steps;
    if (current && (!address || location.hash === this.#hash)) {
      this.keep();
      return this.keeping.resume(current);
    }
    try {
      const noted = current ? undefined : await this.#recall(address).catch(() => undefined);
      const work = noted ?? (await (address ? this.keeping.workAt(address) : this.#latest()));
      if (mine !== this.#turn) return;
      this.#hash = location.hash;
      this.steps.commit(work);
    } catch (error) {
      if (mine !== this.#turn) return;
      notify("address", `${messageOf(error)}.`);
      if (!current)
        showSummary(panel, { headline: `No ${panel}`, detail: "Open a file or a sample." });
    }
  }

  async #latest() {
    const address = latestAddress(this.steps.panel);
    const work = address && (await this.keeping.workAt(address).catch(() => undefined));
    return work ?? this.keeping.first();
  }

  /** The note of an earlier work must not outlast one that is too large to note. */
  #note() {
    const { panel, current } = this.steps;
    if (!current) return;
    sessionStorage.removeItem(panel);
    const { text } = serialise({ hash: this.#hash, record: this.keeping.recordOf(current) });
    sessionStorage.setItem(panel, text);
  }

  /** @param {Values | undefined} address */
  async #recall(address) {
    const { hash, record } = await deserialise(sessionStorage.getItem(this.steps.panel) ?? "{}");
    const isMeant = !address || [hash, reloadedHash].includes(location.hash);
    return record && isMeant ? this.keeping.workOf(record) : undefined;
  }
}
