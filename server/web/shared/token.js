// Asks for the server's token, which stays in this page's memory alone.
import { element, setText } from "./page.js";

const form = element("token-form", HTMLFormElement);
const input = element("token", HTMLInputElement);
let token = "";

export function hasToken() {
  return token !== "";
}

/**
 * A header holds bytes, so the token goes as UTF-8, as curl sends it.
 * @returns {Record<string, string>}
 */
export function authorization() {
  const bytes = String.fromCharCode(...new TextEncoder().encode(token));
  return token ? { Authorization: `Bearer ${bytes}` } : {};
}

/**
 * Shows the form after a 401, and resolves when a token has been entered.
 * @returns {Promise<void>}
 */
export function askForToken() {
  setText(
    "token-label",
    token ? "That token is wrong. Try another" : "This server needs its token",
  );
  input.ariaInvalid = String(hasToken());
  form.hidden = false;
  input.focus();
  input.select();
  return new Promise((resolve) => form.addEventListener("submit", () => resolve(), { once: true }));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  token = input.value.replace(/\p{Control}/gu, "").trim();
  form.hidden = true;
});
