// The plan's features on the map, and the handles that reshape or move the selected one.
import { makeFeature, mapPositions, moved, pathsOf } from "./geometry.js";
import { L, layerOf, map, onDrop, pointOf, positionOf } from "./map.js";
import { changeFeature, onSelection, selection } from "./selection.js";

/** @typedef {import("./project.js").Feature} Feature */
/** @typedef {import("./project.js").Position} Position */
/** @typedef {ReturnType<typeof layerOf>} Layer */

export const SNAPPING = { snappable: true, snapDistance: 12 };
const POINTING_PIXELS = 10;
/** A traced outline may have thousands of corners. Only those near the pointer get handles. */
const MOST_HANDLES = 60;

/** @type {Map<Feature, Layer>} */
const layers = new Map();
/** @type {Layer | undefined} */
let editedLayer;
const mover = L.marker([0, 0], {
  draggable: true,
  keyboard: false,
  pane: "handles",
  title: "Drag to move it",
  icon: L.divIcon({
    className: "handle mover",
    html: "✥",
    iconSize: [24, 24],
    iconAnchor: [-10, 34],
  }),
});

/** @param {Feature} feature */
function addLayer({ geometry, properties: { kind, material = "" } }) {
  const isArea = ["floor", "void", "zone"].includes(kind);
  const pane = isArea ? "areas" : "overlayPane";
  const options = {
    className: `shape ${kind} ${material}`,
    pane,
    pmIgnore: false,
    smoothFactor: 0,
    noClip: true,
  };
  const layer = layerOf(geometry, options).addTo(map);
  return kind === "floor" ? layer.bringToBack() : layer;
}

/** Only the layers of features that have changed are made. @param {Feature[]} features */
export function showShapes(features) {
  const wanted = new Set(features);
  for (const [feature, layer] of layers)
    if (!wanted.has(feature)) {
      layer.remove();
      layers.delete(feature);
    }
  for (const feature of features) if (!layers.has(feature)) layers.set(feature, addLayer(feature));
}

/** @param {import("leaflet").Layer} layer a line or polygon @param {Feature["properties"]} properties */
export function featureOf(layer, properties) {
  const { geometry } = /** @type {import("leaflet").Polyline} */ (layer).toGeoJSON(false);
  const coordinates = mapPositions(geometry.coordinates, ([x, y]) => positionOf(L.latLng(y, x)));
  return makeFeature(geometry.type, coordinates, properties);
}

/**
 * The feature with the nearest segment, and where that starts; or else the area that was clicked.
 * @param {import("leaflet").LeafletMouseEvent} click
 * @returns {{feature?: Feature, from?: Position}}
 */
export function hitBy({ layerPoint, originalEvent }) {
  let [hit, least] = [{}, POINTING_PIXELS];
  for (const [feature, layer] of layers) {
    if (!("feature" in hit) && layer.getElement() === originalEvent.target) hit = { feature };
    // A wall often lies on the floor's edge, and is then the likelier aim.
    const handicap = feature.geometry.type === "Polygon" ? 3 : 0;
    for (const path of pathsOf(feature)) {
      const points = path.map((position) => map.latLngToLayerPoint(pointOf(position)));
      for (let i = 1; i < points.length; i++) {
        const distance =
          handicap + L.LineUtil.pointToSegmentDistance(layerPoint, points[i - 1], points[i]);
        if (distance < least) [hit, least] = [{ feature, from: path[i - 1] }, distance];
      }
    }
  }
  return hit;
}

/** @param {Feature} feature @param {Layer} layer */
function offerMoving(feature, layer) {
  const from = layer instanceof L.Polyline ? layer.getBounds().getCenter() : layer.getLatLng();
  const [x, y] = positionOf(from);
  function dragged() {
    const [toX, toY] = positionOf(mover.getLatLng());
    return moved(feature, (position) => [position[0] + toX - x, position[1] + toY - y]);
  }
  mover.setLatLng(from).addTo(map);
  mover.on("dragstart", () => layer.pm.disable());
  mover.on("drag", () => {
    const points = mapPositions(dragged().geometry.coordinates, pointOf);
    if (layer instanceof L.Polyline) layer.setLatLngs(points);
    else layer.setLatLng(points);
  });
  onDrop(mover, "dragend", () => changeFeature(feature, dragged()));
}

function showHandles() {
  const item = selection();
  const feature = item && "geometry" in item ? item : undefined;
  const layer = feature && layers.get(feature);
  if (layer === editedLayer) return;
  editedLayer?.off("pm:markerdragend pm:vertexremoved").pm.disable();
  editedLayer?.getElement()?.classList.remove("selected");
  mover.off("dragstart drag dragend").remove();
  editedLayer = layer;
  if (!feature || !layer) return;
  layer.getElement()?.classList.add("selected");
  offerMoving(feature, layer);
  if (!(layer instanceof L.Polyline)) return;
  layer.pm.enable({
    ...SNAPPING,
    limitMarkersToCount: MOST_HANDLES,
    removeLayerBelowMinVertexCount: false,
  });
  onDrop(layer, "pm:markerdragend pm:vertexremoved", () =>
    changeFeature(feature, featureOf(layer, feature.properties)),
  );
}

onSelection(showHandles);
