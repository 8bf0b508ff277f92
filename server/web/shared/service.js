// Calls the public API, and says how curl would.
import { createParser } from "../vendor/eventsource-parser/dist/index.js";
import { askForToken, authorization, hasToken } from "./token.js";

/** A failure that the same request may not meet again. */
export class Outage extends Error {}

/**
 * @typedef {object} Call
 * @property {AbortSignal} signal
 * @property {(expecting: boolean) => void} listen told whenever a wait for the server starts or ends
 */

/**
 * Relative, so that the page also works under a proxy's prefix.
 * @param {string} route
 * @param {Record<string, string>} [query]
 */
export function urlOf(route, query = {}) {
  const search = String(new URLSearchParams(query));
  return new URL(search ? `${route}?${search}` : route, document.baseURI).href;
}

/** @param {{status: number, detail: string}} problem */
function errorOf({ status, detail }) {
  return status >= 500 ? new Outage(detail) : new Error(detail);
}

/** @param {Response} response */
async function failureIn(response) {
  const type = response.headers.get("Content-Type") ?? "";
  if (type.includes("problem+json")) return errorOf(await response.json());
  const plain = type.includes("text/plain") ? (await response.text()).trim() : "";
  const { status } = response;
  return errorOf({ status, detail: plain || `The server answered with status ${status}` });
}

/**
 * Waits on the network, whose own errors tell a user nothing.
 * @template T
 * @param {Promise<T>} arrival
 * @param {Call} call
 */
async function receive(arrival, { signal, listen }) {
  listen(true);
  try {
    return await arrival;
  } catch {
    throw new Outage("The server cannot be reached. It may have stopped, or the network is down");
  } finally {
    signal.throwIfAborted();
    listen(false);
  }
}

/**
 * @param {string} url
 * @param {BodyInit | undefined} body
 * @param {Call} call
 * @returns {Promise<Response>}
 */
async function send(url, body, call) {
  const method = body === undefined ? "GET" : "POST";
  // A reply from the browser's cache would make any token look right.
  const request = { method, body, headers: authorization(), signal: call.signal };
  const response = await receive(fetch(url, { ...request, cache: "no-store" }), call);
  if (response.status === 401) return askForToken().then(() => send(url, body, call));
  if (!response.ok) throw await failureIn(response);
  return response;
}

/** @param {string} url @param {BodyInit | undefined} body @param {Call} call */
export async function fetchBlob(url, body, call) {
  return receive((await send(url, body, call)).blob(), call);
}

/** @param {string} url @param {BodyInit | undefined} body @param {Call} call */
export async function fetchJson(url, body, call) {
  return receive((await send(url, body, call)).json(), call);
}

/**
 * Reads a stream of events, and returns its result.
 * @param {string} url
 * @param {BodyInit} body
 * @param {Call} call
 * @param {(progress: any) => void} onProgress
 */
export async function fetchEvents(url, body, call, onProgress) {
  const stream = (await send(url, body, call)).body ?? new Blob().stream();
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  /** @type {{event?: string, data: string}[]} */
  const events = [];
  const parser = createParser({ onEvent: (event) => events.push(event) });
  for (;;) {
    const { value, done } = await receive(reader.read(), call);
    if (done) throw new Outage("The server hung up before it had answered");
    parser.feed(value);
    // Of several events that arrive together, only the last is still news.
    const { event, data = "" } = events.splice(0).at(-1) ?? {};
    if (event === "result") return JSON.parse(data);
    if (event === "error") throw errorOf(JSON.parse(data));
    if (event === "progress") onProgress(JSON.parse(data));
  }
}

/** @param {string} text */
export function quoted(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** @param {string} url @param {string} rest */
export function curlOf(url, rest) {
  const header = hasToken() ? ' -H "Authorization: Bearer $GRIDWARD_TOKEN"' : "";
  return `curl ${quoted(url)}${header} ${rest}`;
}
