// The mouse, pen and fingers on a viewer. One pointer draws, or pans where there is no tool; two
// fingers always pan and zoom. A stroke changes nothing until it ends, so a pinch can call it off.

/** @typedef {import("./camera.js").Point} Point */
/** @typedef {import("./viewer.js").Viewer} Viewer */

const WHEEL_PIXELS_TO_DOUBLE = 300;
const PINCH_PIXELS_TO_DOUBLE = 70;
/** A press that strays no farther than this is a tap on the cell where it began. */
const SLIP_PIXELS = { mouse: 3, other: 8 };

/** @param {Viewer} viewer @param {MouseEvent} event @returns {Point} */
function pointOf({ canvas }, event) {
  const { left, top } = canvas.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

/**
 * The middle of one or two pointers, and how far apart they are.
 * @param {Map<number, Point>} pointers
 */
function gripOf(pointers) {
  const [a, b = a] = pointers.values();
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
}

/** @param {Viewer} viewer @param {WheelEvent} event */
function onWheel(viewer, event) {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
  // A touchpad reports a pinch as a small turn of the wheel with Ctrl held.
  const doubling = event.ctrlKey ? PINCH_PIXELS_TO_DOUBLE : WHEEL_PIXELS_TO_DOUBLE;
  viewer.camera.zoom(2 ** (-pixels / doubling), pointOf(viewer, event));
  viewer.redraw();
}

/** @param {Viewer} viewer */
export function attachGestures(viewer) {
  const { canvas, camera } = viewer;
  /** @type {Map<number, Point>} */
  const pressed = new Map();
  /** Where the press began, until it strays. @type {Point | undefined} */
  let tap;

  /** @param {PointerEvent} event */
  function press(event) {
    const point = pointOf(viewer, event);
    pressed.set(event.pointerId, point);
    canvas.setPointerCapture(event.pointerId);
    viewer.pointAt(camera.cellAt(point));
    tap = point;
    if (event.isPrimary && event.button === 0) viewer.beginStroke(true);
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const point = pointOf(viewer, event);
    const slip = SLIP_PIXELS[event.pointerType === "mouse" ? "mouse" : "other"];
    if (viewer.stroke && tap && Math.hypot(point.x - tap.x, point.y - tap.y) <= slip) return;
    tap = undefined;
    if (!pressed.has(event.pointerId) || viewer.stroke) return viewer.pointAt(camera.cellAt(point));
    const before = gripOf(pressed);
    const after = gripOf(pressed.set(event.pointerId, point));
    if (before.spread && after.spread) camera.zoom(after.spread / before.spread, before);
    camera.pan(after.x - before.x, after.y - before.y);
    viewer.redraw();
  }

  // The other finger of a pinch may land anywhere on the page.
  addEventListener("pointerdown", () => viewer.cancelStroke(), true);
  canvas.addEventListener("pointerdown", press);
  canvas.addEventListener("pointermove", (event) => {
    move(event);
    if (pressed.has(event.pointerId)) pressed.set(event.pointerId, pointOf(viewer, event));
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pressed.delete(event.pointerId)) viewer.endStroke();
  });
  canvas.addEventListener("pointercancel", (event) => {
    if (pressed.delete(event.pointerId)) viewer.cancelStroke();
  });
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType === "mouse") viewer.pointAt(undefined);
  });
  canvas.addEventListener("wheel", (event) => onWheel(viewer, event), { passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}
