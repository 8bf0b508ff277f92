// The Leaflet map, with the picture under the plan. It works in metres from the plan's first corner,
// whatever the plan's own units are.
import { element, onClick } from "../shared/page.js";
import { mapPositions, pathsOf } from "./geometry.js";
import { steps } from "./project.js";

/** @typedef {import("./project.js").Position} Position */
/** @typedef {import("./project.js").Project} Project */

/** Leaflet and its editing plug-in, Geoman, are classic scripts. @type {typeof import("leaflet")} */
export const L = /** @type {any} */ (window).L;

/** Metres in each unit; for degrees, of latitude. @type {Record<string, number>} */
export const METRES = { m: 1, cm: 0.01, mm: 0.001, ft: 0.3048, in: 0.0254, degrees: 111_195 };
const EMPTY_SHEET = [
  [0, 0],
  [30, 20],
];
const SVG = "http://www.w3.org/2000/svg";

// Only the layers that ask for it can be edited or snapped to.
L.PM.setOptIn(true);
export const container = element("plan-map", HTMLElement);
export const map = L.map(container, {
  crs: L.CRS.Simple,
  pmIgnore: false,
  center: [0, 0],
  zoom: 0,
  minZoom: -14,
  maxZoom: 10,
  zoomSnap: 0,
  zoomAnimation: false,
  inertia: false,
  doubleClickZoom: false,
  boxZoom: false,
  zoomControl: false,
  attributionControl: false,
});
for (const [i, pane] of ["picture", "areas", "coverage"].entries())
  map.createPane(pane).style.zIndex = String(300 + i);
// Devices often stand in corners, and must not hide the handles there.
map.createPane("handles").style.zIndex = "620";
map.pm.setGlobalOptions({ panes: { vertexPane: "handles" } });
L.control.scale({ imperial: false, maxWidth: 70, position: "bottomleft" }).addTo(map);

let frame = { x: 0, y: 0, across: 1, up: 1 };
/** What the frame was made for. @type {Project | undefined} */
let framed;
/** @type {import("leaflet").Layer | undefined} */
let backdrop;
let backdropUrl = "";
let isFitted = true;
let isPinched = false;

/** @param {Position} position */
export function pointOf([x, y]) {
  return L.latLng((y - frame.y) * frame.up, (x - frame.x) * frame.across);
}

/** @param {import("leaflet").LatLng} point @returns {Position} */
export function positionOf({ lat, lng }) {
  return [frame.x + lng / frame.across, frame.y + lat / frame.up];
}

/** @param {import("./project.js").Feature["geometry"]} geometry @param {import("leaflet").PolylineOptions} options */
export function layerOf({ type, coordinates }, options) {
  const points = mapPositions(coordinates, pointOf);
  if (type === "Point") return L.circleMarker(points, { radius: 5, ...options });
  return type === "LineString" ? L.polyline(points, options) : L.polygon(points, options);
}

/**
 * Acts when a drag has ended, unless a second finger has made it a pinch: the map then fires
 * `dragcancel`. Leaflet and Geoman still work on a layer after its event, so this waits for them.
 * @param {import("leaflet").Layer} layer
 * @param {string} events
 * @param {() => void} dropped
 */
export function onDrop(layer, events, dropped) {
  layer.on(events, () => queueMicrotask(isPinched ? () => map.fire("dragcancel") : dropped));
}

/** @param {Position[]} corners three of a parallelogram's */
function allCorners([a, b, c]) {
  return [a, b, c, [b[0] + c[0] - a[0], b[1] + c[1] - a[1]]];
}

/** @param {Project} project @returns {Position[]} */
function extentOf({ picture, features }) {
  // A robot's map is mostly margin.
  const isMargin = picture?.frame && !picture.ground && features.length > 0;
  const positions =
    picture && !isMargin ? allCorners(picture.corners) : features.flatMap(pathsOf).flat();
  return positions.length ? positions : EMPTY_SHEET;
}

/** A frame may turn a picture, which an image overlay could not show. @param {import("./project.js").Picture} picture */
function overlayOf({ corners }) {
  const points = allCorners(corners).map(pointOf);
  const [a, b, c] = points;
  const box = L.latLngBounds(points);
  const [svg, image] = [
    document.createElementNS(SVG, "svg"),
    document.createElementNS(SVG, "image"),
  ];
  const [width, height] = [box.getEast() - box.getWest(), box.getNorth() - box.getSouth()];
  const matrix = [b.lng - a.lng, a.lat - b.lat, c.lng - a.lng, a.lat - c.lat, a.lng, -a.lat];
  const attributes = {
    href: backdropUrl,
    width: "1",
    height: "1",
    preserveAspectRatio: "none",
    transform: `matrix(${matrix})`,
  };
  for (const [name, value] of Object.entries(attributes)) image.setAttribute(name, value);
  svg.setAttribute("viewBox", `${box.getWest()} ${-box.getNorth()} ${width} ${height}`);
  svg.append(image);
  return L.svgOverlay(svg, box, { pane: "picture" });
}

function fit() {
  if (!framed || !container.clientWidth) return;
  map.invalidateSize({ pan: false });
  const box = L.latLngBounds(extentOf(steps.current ?? framed).map(pointOf));
  map.fitBounds(box, { paddingTopLeft: [16, 16], paddingBottomRight: [16, 46], animate: false });
  isFitted = true;
}

/** Returns whether it is another plan than before, whose layers must all be made anew. @param {Project} project */
export function showPlace(project) {
  const { picture, units, id } = project;
  if (framed && framed.id === id && framed.picture === picture) return false;
  framed = project;
  const [[x, y]] = extentOf(project);
  const up = METRES[units];
  frame = { x, y, up, across: units === "degrees" ? up * Math.cos((y * Math.PI) / 180) : up };
  container.classList.toggle("unscaled", Boolean(picture?.unscaled));
  backdrop?.remove();
  URL.revokeObjectURL(backdropUrl);
  backdropUrl = picture ? URL.createObjectURL(picture.image) : "";
  backdrop = picture && overlayOf(picture).addTo(map);
  fit();
  return true;
}

addEventListener("pointerdown", ({ isPrimary }) => (isPinched = !isPrimary), true);
map.on("dragstart zoomstart", () => (isFitted = false));
new ResizeObserver(() => (isFitted ? fit() : map.invalidateSize())).observe(container);
onClick("plan-zoom-in", () => map.zoomIn());
onClick("plan-zoom-out", () => map.zoomOut());
onClick("plan-fit", fit);
