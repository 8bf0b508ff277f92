// The board's colours, which the style sheet holds for the light and the dark scheme as #rrggbb.

/** @param {string} name */
export function colourOf(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** Red, green and blue. @param {string} name */
export function channelsOf(name) {
  return [1, 3, 5].map((at) => Number.parseInt(colourOf(name).slice(at, at + 2), 16));
}
