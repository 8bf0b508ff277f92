// Saves files. Each has a job of its own, so that one does not cancel another.
import { Job } from "./job.js";
import { download, make } from "./page.js";

/** @type {Map<string, Job>} */
const jobs = new Map();

/**
 * "Try again" calls `contentsOf` again, so it should read the state of the page when it is called.
 * @param {string} name
 * @param {(call: import("./service.js").Call) => Promise<Blob | undefined>} contentsOf
 * @param {HTMLFormElement} form whose fields the errors may name
 */
export function saveFrom(name, contentsOf, form) {
  const job = jobs.get(name) ?? new Job(`download-${name}`, form, make("div", {}));
  jobs.set(name, job);
  const button = document.activeElement?.closest("button");
  if (button) job.region = button;
  /** @param {import("./service.js").Call} call */
  async function task(call) {
    const contents = await contentsOf(call);
    if (contents && !call.signal.aborted) download(contents, name);
  }
  return job.run(task, { subject: name });
}
