// Sets a picture's scale from a line of known length.
import { numberIn, setValues, valuesOf } from "../shared/form.js";
import { Job } from "../shared/job.js";
import { element, figure, setText } from "../shared/page.js";
import { moved } from "./geometry.js";
import { L, METRES, map, pointOf } from "./map.js";
import { replan, steps } from "./project.js";

/** @typedef {import("./project.js").Position} Position */

const form = element("length-form", HTMLFormElement);
const job = new Job("length", form, form);
const line = L.polyline([], { className: "measure", interactive: false });
/** The line's length at the present scale. */
let drawnMetres = 0;

/** @param {import("leaflet").Polyline} drawn */
export function askLength(drawn) {
  const [from, to] = /** @type {import("leaflet").LatLng[]} */ (drawn.getLatLngs());
  drawnMetres = map.distance(from, to);
  line.setLatLngs([from, to]).addTo(map);
  form.hidden = false;
  setValues(form, { length: "" });
  preview();
  form.querySelector("input")?.focus({ preventScroll: true });
}

export function dropLength() {
  job.cancel();
  line.remove();
  form.hidden = true;
}

function typedRatio() {
  const values = valuesOf(form);
  return (
    (numberIn(values, "length", { least: 0.001, most: 1e9 }) * METRES[values.unit]) / drawnMetres
  );
}

/** Shows what the length would mean, so that a wrong unit is seen before it is used. */
function preview() {
  const { corners = [], unscaled } = steps.current?.picture ?? {};
  try {
    const width = map.distance(pointOf(corners[0]), pointOf(corners[1])) * typedRatio();
    setText("length-preview", `The picture is then ${figure(width)} m wide.`);
  } catch {
    setText("length-preview", unscaled ? "" : `It is ${figure(drawnMetres)} m now.`);
  }
}

/** A picture's origin is its bottom left corner, so all that is on it grows from there. @param {number} ratio */
function rescale(ratio) {
  const { picture, features = [], devices = [] } = steps.current ?? {};
  if (!picture?.resolution) return;
  /** @param {Position} position */
  const scaled = ([x, y]) => [x * ratio, y * ratio];
  replan({
    picture: {
      ...picture,
      resolution: picture.resolution * ratio,
      corners: picture.corners.map(scaled),
      unscaled: false,
    },
    features: features.map((feature) => moved(feature, scaled)),
    devices: devices.map((device) => ({ ...device, x: device.x * ratio, y: device.y * ratio })),
  });
}

/** @param {() => void} scaled */
export function onScale(scaled) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    job.run(async () => {
      rescale(typedRatio());
      scaled();
    });
  });
}

form.addEventListener("input", preview);
