// The tools: what a click on the map does. Geoman draws the lines and polygons, with snapping.
import { onChange, setValues, valuesOf } from "../shared/form.js";
import { element, figure, setText } from "../shared/page.js";
import { withOpening, withoutSegments } from "./geometry.js";
import { container, L, map, pointOf, positionOf } from "./map.js";
import { rearrange, replaced, replan, steps } from "./project.js";
import { askLength, dropLength } from "./scale.js";
import { remove, select } from "./selection.js";
import { isAimed } from "./settings.js";
import { featureOf, hitBy, SNAPPING } from "./shapes.js";

/** @typedef {import("leaflet").LeafletMouseEvent} Click */
/** @typedef {import("leaflet").Polyline} Drawn */
/**
 * @typedef {object} Tool
 * @property {string} hint
 * @property {"Line" | "Polygon" | "Rectangle"} [shape] what Geoman draws
 * @property {boolean} [hasTwoEnds]
 * @property {(layer: Drawn) => void} [drawn] where it is not a feature of the tool's name
 * @property {(click: Click) => void} [click]
 */

const CORNERS = "Click each corner, then the first again.";

/** @type {Record<string, Tool>} */
const TOOLS = {
  select: {
    hint: "Drag a device, or click anything to change it.",
    click: (click) => select(hitBy(click).feature),
  },
  scale: {
    hint: "Click both ends of a length that you know.",
    shape: "Line",
    hasTwoEnds: true,
    drawn: askLength,
  },
  wall: { hint: "Click each corner, then the last again.", shape: "Line" },
  door: {
    hint: "Click both ends of the door. It opens a wall that it lies on.",
    shape: "Line",
    hasTwoEnds: true,
    drawn: addDoor,
  },
  floor: { hint: `What is to be covered. ${CORNERS}`, shape: "Polygon" },
  void: { hint: `An atrium or a pool: seen across, but not covered. ${CORNERS}`, shape: "Polygon" },
  zone: { hint: `Floor with needs of its own. ${CORNERS}`, shape: "Polygon", drawn: addZone },
  device: { hint: "Click where a device must be.", click: addDevice },
  erase: { hint: "Click a device, a piece of wall or the edge of an area.", click: erase },
  clear: {
    hint: "Click two corners of a box, to erase all that is inside.",
    shape: "Rectangle",
    drawn: clear,
  },
};
/** A door opens the walls that run this near, so both faces of one that is drawn with two lines. */
const WALL_METRES = 0.25;
const SKETCH = { color: "#e8590c", weight: 3 };

const form = element("plan-tools", HTMLFormElement);
const materialForm = element("new-material", HTMLFormElement);
/** The shape that is half drawn, and its tool. @type {{line: Drawn, name: string} | undefined} */
let sketch;

function sketchedCorners() {
  return /** @type {import("leaflet").LatLng[]} */ (sketch?.line.getLatLngs() ?? []);
}

function toolName() {
  return valuesOf(form).tool;
}

/** @param {Click} click */
function addDevice({ latlng }) {
  const project = steps.current;
  if (!project) return;
  const [x, y] = positionOf(latlng);
  const device = { x, y, heading: isAimed(project.values) ? 0 : undefined, kept: true };
  rearrange([...project.devices, device]);
  select(device);
}

/** @param {Click} click */
function erase(click) {
  const { feature, from } = hitBy(click);
  if (!feature || !from) return;
  const left =
    feature.geometry.type === "LineString"
      ? withoutSegments(feature, (start) => start === from)
      : [];
  replan({ features: replaced(steps.current?.features ?? [], feature, ...left) });
}

/** @param {Drawn} box */
function clear(box) {
  const { features = [], devices = [] } = steps.current ?? {};
  /** @param {import("./project.js").Position} position */
  const inside = (position) => box.getBounds().contains(pointOf(position));
  replan({
    features: features.flatMap((feature) =>
      withoutSegments(feature, (a, b) => inside(a) && inside(b)),
    ),
    devices: devices.filter(({ x, y }) => !inside([x, y])),
  });
}

/** @param {Drawn} layer */
function addDoor(layer) {
  const door = featureOf(layer, { kind: "door", material: "wood" });
  /** @type {Parameters<typeof withOpening>[2]} */
  const isNear = (a, b) => map.distance(pointOf(a), pointOf(b)) <= WALL_METRES;
  const opened = (steps.current?.features ?? []).flatMap((feature) =>
    feature.properties.kind === "wall" && feature.geometry.type === "LineString"
      ? withOpening(feature, door.geometry.coordinates, isNear)
      : [feature],
  );
  replan({ features: [...opened, door] });
}

/** A new wall takes the material on show. @param {import("leaflet").Layer} layer @param {string} kind */
function addFeature(layer, kind) {
  const material = kind === "wall" ? valuesOf(materialForm).material : undefined;
  const feature = featureOf(layer, { kind, material });
  replan({ features: [...(steps.current?.features ?? []), feature] });
  return feature;
}

/** @param {Drawn} layer */
function addZone(layer) {
  const zone = addFeature(layer, "zone");
  chooseTool("select");
  select(zone);
}

/** Geoman has no public method for this. */
function takeBackCorner() {
  if (sketchedCorners().length < 2) return startTool();
  /** @type {any} */ (map.pm.Draw)[TOOLS[toolName()].shape ?? ""]._removeLastVertex();
}

/** A wall or an area that was not ended is kept as far as it goes. */
function keepSketch() {
  if (!sketch) return;
  const [corners, isLine] = [sketchedCorners(), TOOLS[sketch.name].shape === "Line"];
  if (corners.length >= (isLine ? 2 : 3))
    addFeature(isLine ? L.polyline(corners) : L.polygon(corners), sketch.name);
}

/** Also drops whatever is half drawn. */
function startTool() {
  const name = toolName();
  const { hint, shape } = TOOLS[name];
  map.pm.disableDraw();
  sketch = undefined;
  steps.setHalfDrawn(undefined);
  container.dataset.tool = name;
  setText("plan-readout", hint);
  materialForm.hidden = name !== "wall";
  if (!shape) return;
  const snappable = !["scale", "clear"].includes(name);
  map.pm.enableDraw(shape, {
    ...SNAPPING,
    templineStyle: SKETCH,
    hintlineStyle: { ...SKETCH, dashArray: [5, 5] },
    pathOptions: SKETCH,
    snappable,
    tooltips: false,
    finishOnEnter: true,
  });
}

function changeTool() {
  select(undefined);
  dropLength();
  startTool();
}

/** On a phone, the button that led here is below the map. @param {string} tool */
export function chooseTool(tool) {
  setValues(form, { tool });
  changeTool();
  if (TOOLS[tool].shape) container.scrollIntoView({ block: "nearest" });
}

/** Geoman goes on with its own shape after an event, so this waits for that. @param {Drawn} layer */
function finish(layer) {
  queueMicrotask(() => {
    const name = toolName();
    layer.remove();
    startTool();
    (TOOLS[name].drawn ?? addFeature)(layer, name);
  });
}

map.on("click", (click) => TOOLS[toolName()].click?.(click));
map.on("deviceclick", (/** @type {any} */ { device }) =>
  (toolName() === "erase" ? remove : select)(device),
);
map.on("pm:create", ({ layer }) => finish(/** @type {Drawn} */ (layer)));
map.on("pm:drawstart", ({ workingLayer }) => {
  const line = /** @type {Drawn} */ (workingLayer);
  line.on("pm:vertexadded", () => {
    sketch = { line, name: toolName() };
    steps.setHalfDrawn(takeBackCorner);
    if (TOOLS[toolName()].hasTwoEnds && line.getLatLngs().length === 2) finish(line);
  });
});
map.on("mousemove", ({ latlng }) => {
  const lastCorner = sketchedCorners().at(-1);
  if (!lastCorner || steps.current?.picture?.unscaled) return;
  const length = figure(map.distance(lastCorner, latlng));
  setText("plan-readout", `${length} m. ${TOOLS[toolName()].hint}`);
});
addEventListener("keydown", ({ key }) => key === "Escape" && startTool());
onChange(form, () => {
  keepSketch();
  changeTool();
});
