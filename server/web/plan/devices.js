// Devices on the map, which can be dragged and turned, and what the server says that they cover.
import { make } from "../shared/page.js";
import { L, layerOf, map, onDrop, pointOf, positionOf } from "./map.js";
import { changeDevice, onSelection, select, selection } from "./selection.js";

/** @typedef {import("./project.js").Device} Device */
/** @typedef {import("./project.js").Feature} Feature */

const TURNING_PIXELS = 52;
/** An aimed device is drawn this far ahead of its place, so that two in one corner both show. */
const LEAD_PIXELS = 10;
/** With more devices than this, they are drawn small and without their numbers. */
const MOST_NUMBERED = 60;

/** @type {Map<Device, import("leaflet").Marker>} */
const markers = new Map();
const coverage = L.layerGroup().addTo(map);
/** The layers of each device's reach. @type {Map<Device | undefined, import("leaflet").Path[]>} */
const reaches = new Map();
const turner = L.marker([0, 0], {
  draggable: true,
  keyboard: false,
  title: "Drag to turn it",
  pane: "handles",
  icon: L.divIcon({ className: "handle turner", html: "↻", iconSize: [24, 24] }),
});

/** @param {import("leaflet").Marker} marker @param {number} heading */
function aim(marker, heading) {
  marker.getElement()?.style.setProperty("--heading", `${heading}deg`);
}

/** One pixel along a heading. @param {number} heading */
function directionOf(heading) {
  const angle = (heading * Math.PI) / 180;
  return L.point(Math.sin(angle), -Math.cos(angle));
}

/** @param {Device} device */
function addMarker(device) {
  const { x, y, heading, existing, kept } = device;
  const looks = [
    "device",
    existing && "existing",
    kept && "kept",
    heading !== undefined && "aimed",
  ];
  const icon = L.divIcon({
    className: looks.filter(Boolean).join(" "),
    html: make("span", {}),
    iconAnchor: L.point(12, 12).subtract(
      heading === undefined ? [0, 0] : directionOf(heading).multiplyBy(LEAD_PIXELS),
    ),
    iconSize: [24, 24],
  });
  const marker = L.marker(pointOf([x, y]), {
    icon,
    draggable: true,
    title: device.name ?? "Device",
    // A search may put another device in the same place.
    zIndexOffset: kept ? 1000 : 0,
  }).addTo(map);
  aim(marker, heading ?? 0);
  marker.on("click", () => map.fire("deviceclick", { device }));
  marker.on("keypress", () => select(device));
  marker.on("dragstart", () => turner.remove());
  onDrop(marker, "dragend", () => {
    const [x, y] = positionOf(marker.getLatLng());
    changeDevice(device, { x, y });
  });
  return marker;
}

/** @param {Device[]} devices */
export function showDevices(devices) {
  const wanted = new Set(devices);
  for (const [device, marker] of markers)
    if (!wanted.has(device)) {
      marker.remove();
      markers.delete(device);
    }
  for (const device of devices) if (!markers.has(device)) markers.set(device, addMarker(device));
  map.getContainer().classList.toggle("crowded", devices.length > MOST_NUMBERED);
}

/** A report has its own order, and rounds positions. @param {Feature} point @param {Set<Device>} devices */
function takeDeviceAt({ geometry, properties }, devices) {
  const at = pointOf(geometry.coordinates);
  let [nearest, least] = [/** @type {Device | undefined} */ (undefined), Infinity];
  for (const device of devices) {
    const turn = Math.abs((device.heading ?? 0) - (properties.heading ?? 0)) / 360;
    const distance = map.distance(at, pointOf([device.x, device.y])) + turn;
    if (distance < least) [nearest, least] = [device, distance];
  }
  if (nearest) devices.delete(nearest);
  return nearest;
}

/** Numbers the devices as the sheet does, and shades reach and gaps. @param {Feature[]} report */
export function showCoverage(report) {
  coverage.clearLayers();
  reaches.clear();
  const unnumbered = new Set(markers.keys());
  /** @type {Map<number, Device | undefined>} */
  const numbered = new Map();
  for (const point of report.filter(({ properties }) =>
    ["device", "placed"].includes(properties.kind),
  )) {
    const device = takeDeviceAt(point, unnumbered);
    numbered.set(point.properties.id, device);
    const label = device && markers.get(device)?.getElement()?.firstChild;
    if (label) label.textContent = point.properties.id;
  }
  for (const {
    geometry,
    properties: { kind, id },
  } of report) {
    if (kind !== "reach" && kind !== "gap") continue;
    const layer = layerOf(geometry, {
      className: kind,
      pane: "coverage",
      interactive: false,
    }).addTo(coverage);
    const device = numbered.get(id);
    if (device) reaches.set(device, [...(reaches.get(device) ?? []), layer]);
  }
  showSelected();
}

/** @param {Device} device @param {import("leaflet").Marker} marker */
function offerTurning(device, marker) {
  const centre = () => map.latLngToLayerPoint(marker.getLatLng());
  const arm = directionOf(device.heading ?? 0).multiplyBy(TURNING_PIXELS);
  function heading() {
    const { x, y } = map.latLngToLayerPoint(turner.getLatLng()).subtract(centre());
    return Math.round((Math.atan2(x, -y) * 180) / Math.PI + 360) % 360;
  }
  turner.setLatLng(map.layerPointToLatLng(centre().add(arm))).addTo(map);
  turner.on("drag", () => aim(marker, heading()));
  onDrop(turner, "dragend", () => changeDevice(device, { heading: heading() }));
}

function showSelected() {
  for (const [device, marker] of markers)
    for (const layer of [marker, ...(reaches.get(device) ?? [])])
      layer.getElement()?.classList.toggle("selected", device === selection());
}

function showTurner() {
  turner.off("drag dragend").remove();
  for (const [device, marker] of markers)
    if (device === selection() && device.heading !== undefined) offerTurning(device, marker);
}

onSelection(showSelected);
onSelection(showTurner);
map.on("zoomend", showTurner);
