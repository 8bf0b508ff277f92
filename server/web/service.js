// Calls the public API, and says how curl would.
import { element, showError, showResult } from "./page.js";

const tokenForm = element("token-form", HTMLFormElement);
const tokenInput = element("token", HTMLInputElement);
let token = "";

/** The token stays in this page's memory alone. @param {() => void} retry */
export function onToken(retry) {
  tokenForm.addEventListener("submit", (event) => {
    event.preventDefault();
    token = tokenInput.value.trim();
    tokenForm.hidden = true;
    retry();
  });
}

/** Relative, so that the page also works under a proxy's prefix. @param {string} route @param {URLSearchParams} query */
export function urlOf(route, query) {
  return new URL(query.size ? `${route}?${query}` : route, document.baseURI).href;
}

/** @param {Response} response */
async function failureIn(response) {
  const type = response.headers.get("Content-Type") ?? "";
  if (type.includes("problem+json")) return (await response.json()).detail;
  return type.includes("text/plain") ? response.text() : `The server answered ${response.status}.`;
}

/** Throws the server's own words on a refusal. @param {string} url @param {RequestInit} [options] */
export async function ask(url, options = {}) {
  const response = await fetch(url, {
    ...options,
    headers: token ? { Authorization: `Bearer ${token}` } : {},
  });
  if (response.status === 401 && tokenForm.hidden) {
    tokenForm.hidden = false;
    tokenInput.focus();
  }
  if (!response.ok) throw new Error(await failureIn(response));
  return response;
}

/** @param {string} panel @param {string} url @param {string} [rest] */
export function showCurl(panel, url, rest = "") {
  const header = token ? ' -H "Authorization: Bearer $GRIDWARD_TOKEN"' : "";
  const command = `curl '${url.replaceAll("'", "%27")}'${header}${rest}`;
  element(`${panel}-curl`, HTMLElement).textContent = command;
}

/**
 * Returns a function that starts `task`, and cancels the run before it.
 * @param {string} panel
 * @param {(signal: AbortSignal) => Promise<void>} task
 * @param {() => void} clear removes the last result when there is no new one
 */
export function latestOnly(panel, task, clear) {
  const section = element(panel, HTMLElement);
  let running = new AbortController();
  return async () => {
    running.abort();
    running = new AbortController();
    const { signal } = running;
    section.ariaBusy = "true";
    try {
      await task(signal);
    } catch (error) {
      if (signal.aborted) return;
      clear();
      showResult(panel, "No answer");
      showError(panel, error);
    }
    if (!signal.aborted) section.ariaBusy = "false";
  };
}
