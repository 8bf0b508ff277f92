// One kind of request, of which only the latest counts. It reports its own failures and silences.
import { dismiss, messageOf, notify } from "./notices.js";
import { make } from "./page.js";
import { Outage } from "./service.js";
import { reword } from "./wording.js";

/** @typedef {(call: import("./service.js").Call) => Promise<void>} Task */
/** @typedef {{subject?: string, failed?: (error: unknown) => void}} Options `subject` is put before an error */

const PATIENCE_SECONDS = 5;
const SILENCE = `The server has sent nothing for ${PATIENCE_SECONDS} seconds. It may be busy or stuck.`;

export class Job {
  #running = new AbortController();
  #timer = 0;
  #latest = Promise.resolve();
  /** Stays among the region's buttons after an outage, whose notice may be closed. */
  #again = make("button", { type: "button", className: "again", textContent: "Try again" });

  /**
   * @param {string} topic
   * @param {HTMLFormElement} form whose fields the errors may name
   * @param {HTMLElement} region is marked busy while the job runs
   */
  constructor(topic, form, region) {
    this.topic = topic;
    this.form = form;
    this.region = region;
  }

  get isRunning() {
    return this.region.ariaBusy === "true";
  }

  /** Resolves when no run is under way. */
  async finished() {
    for (let awaited; awaited !== this.#latest; ) {
      awaited = this.#latest;
      await awaited;
    }
  }

  /** Ends the run, and withdraws what it reported. */
  cancel() {
    this.#running.abort();
    clearTimeout(this.#timer);
    dismiss(this.topic);
    this.#again.remove();
    this.region.ariaBusy = "false";
    for (const field of this.form.querySelectorAll("[aria-invalid]")) field.ariaInvalid = null;
  }

  /**
   * @param {Task} task
   * @param {Options} [options]
   */
  run(task, options = {}) {
    this.#latest = this.#run(task, options);
    return this.#latest;
  }

  /** @param {Task} task @param {Options} options */
  async #run(task, options) {
    this.cancel();
    this.#running = new AbortController();
    const { signal } = this.#running;
    const retry = () => this.run(task, options);
    this.region.ariaBusy = "true";
    try {
      await task({
        signal,
        listen: (expecting) => signal.aborted || this.#listen(expecting, retry),
      });
    } catch (error) {
      if (signal.aborted) return;
      options.failed?.(error);
      this.#report(error, options.subject, retry);
    }
    if (!signal.aborted) this.region.ariaBusy = "false";
  }

  /** @param {boolean} expecting @param {() => void} retry */
  #listen(expecting, retry) {
    clearTimeout(this.#timer);
    dismiss(this.topic);
    if (expecting)
      this.#timer = setTimeout(() => notify(this.topic, SILENCE, retry), 1000 * PATIENCE_SECONDS);
  }

  /** @param {unknown} error @param {string | undefined} subject @param {() => void} retry */
  #report(error, subject, retry) {
    const { text, field } = reword(messageOf(error), this.form);
    if (field) field.ariaInvalid = "true";
    field?.closest("details")?.setAttribute("open", "");
    const message = subject ? `${subject}: ${text}` : text;
    if (!(error instanceof Outage)) return notify(this.topic, message);
    notify(this.topic, message, retry);
    this.#again.onclick = retry;
    this.region.querySelector(".buttons")?.prepend(this.#again);
  }
}
