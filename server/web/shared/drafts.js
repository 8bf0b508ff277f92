// Drafts in this browser's storage. None is ever changed or removed, so an address that names one
// always shows the same. A draft is JSON text; each Blob in it is stored once, under its own key.
import { createStore, get, set } from "../vendor/idb-keyval/dist/index.js";

const ELSEWHERE =
  "This address names a draft that is not in this browser. To move work, download it and open the file";

const store = createStore("gridward", "drafts");
/** @type {WeakMap<Blob, {key: string, stored: Promise<void>}>} */
const attachments = new WeakMap();

function newKey() {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
}

/** @param {Blob} blob */
function attach(blob) {
  let attachment = attachments.get(blob);
  if (!attachment) {
    const key = newKey();
    attachment = { key, stored: set(key, blob, store) };
    attachment.stored.catch(() => attachments.delete(blob));
    attachments.set(blob, attachment);
  }
  return attachment;
}

/**
 * The text is ready at once, and can be read back when `stored` has resolved.
 * @param {object} record
 */
export function serialise(record) {
  /** @type {Promise<void>[]} */
  const writes = [];
  const text = JSON.stringify(record, (_, value) => {
    if (!(value instanceof Blob)) return value;
    const { key, stored } = attach(value);
    writes.push(stored);
    return { $blob: key };
  });
  return { text, stored: Promise.all(writes) };
}

/** @param {string} text */
export async function deserialise(text) {
  /** @type {Map<string, Blob>} */
  const blobs = new Map();
  JSON.parse(text, (name, value) => (name === "$blob" ? blobs.set(value, new Blob()) : value));
  for (const key of blobs.keys()) {
    const blob = await fetchStored(key);
    attachments.set(blob, { key, stored: Promise.resolve() });
    blobs.set(key, blob);
  }
  return JSON.parse(text, (_, value) => blobs.get(value?.$blob) ?? value);
}

/** Returns the new draft's key. @param {object} record */
export async function storeDraft(record) {
  const [key, { text, stored }] = [newKey(), serialise(record)];
  await Promise.all([stored, set(key, text, store)]);
  return key;
}

/** @param {string} key */
export async function fetchStored(key) {
  const stored = await get(key, store).catch(() => undefined);
  if (!stored) throw new Error(ELSEWHERE);
  return stored;
}
