// Keeps the settings in the URL's fragment, which never reaches the server.

const settings = new URLSearchParams(location.hash.slice(1));
let timer = 0;

/** @param {string} name */
export function recall(name) {
  return settings.get(name);
}

/** @param {string} name @param {string | null} value */
export function remember(name, value) {
  if (value === null) settings.delete(name);
  else settings.set(name, value);
  // Browsers limit how often the address may change.
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", `#${settings}`), 150);
}

/** @param {HTMLFormElement} form */
function namedInputs(form) {
  return [...form.querySelectorAll("input")].filter((input) => input.name);
}

/** @param {HTMLInputElement} input */
function isChoice(input) {
  return input.type === "radio" || input.type === "checkbox";
}

/** @param {HTMLFormElement} form */
export function recallForm(form) {
  for (const input of namedInputs(form)) {
    const value = recall(input.name);
    if (value !== null && !isChoice(input)) input.value = value;
    else if (value === input.value) input.checked = true;
  }
}

/** Only what differs from the page's defaults is kept. @param {HTMLFormElement} form */
export function rememberForm(form) {
  for (const input of namedInputs(form)) {
    if (input.type === "radio" && !input.checked) continue;
    const usual = isChoice(input)
      ? input.checked === input.defaultChecked
      : input.value === input.defaultValue;
    remember(input.name, usual ? null : input.value);
  }
}
