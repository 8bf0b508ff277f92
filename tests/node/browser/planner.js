// Steps on the panel for plans. Positions are in the plan's own coordinates.
import assert from "node:assert/strict";
import { eventually } from "./user.js";

export function feature(kind, type, coordinates, more = {}) {
  return { type: "Feature", properties: { kind, ...more }, geometry: { type, coordinates } };
}

export function box(kind, left, bottom, right, top) {
  return feature(kind, "Polygon", [
    [
      [left, bottom],
      [right, bottom],
      [right, top],
      [left, top],
      [left, bottom],
    ],
  ]);
}

export function assertNear(actual, expected, tolerance = 0.1) {
  const [found, wanted] = [[actual].flat(4), [expected].flat(4)];
  const near =
    found.length === wanted.length &&
    found.every((value, i) => Math.abs(value - wanted[i]) <= tolerance);
  assert.ok(near, `${JSON.stringify(actual)} is not ${JSON.stringify(expected)}`);
}

/** Shows the panel with no plan, and with searches that end at their first answer. */
export async function startBlank(user) {
  await user.startAt("panel=plan");
  await user.sees("#plan-name", /./);
  await user.click("#plan-blank");
  await user.enter("seconds", "0.05");
}

export async function openPlan(user, features, members = {}) {
  await startBlank(user);
  await user.drop(
    "plan.geojson",
    JSON.stringify({ type: "FeatureCollection", units: "m", ...members, features }),
  );
  await answered(user, "covered");
}

export async function answered(user, headline) {
  await eventually(async () => {
    await user.settled();
    const text = `${await user.textOf("#plan-headline")} ${await user.textOf("div.notice")}`;
    assert.match(text, new RegExp(headline));
  });
}

export function pixelOf(user, position) {
  return user.page.evaluate(async (position) => {
    const { container, map, pointOf } = await import(
      new URL("playground/plan/map.js", location.href)
    );
    container.scrollIntoView({ block: "nearest" });
    const [corner, { x, y }] = [
      container.getBoundingClientRect(),
      map.latLngToContainerPoint(pointOf(position)),
    ];
    return [
      Math.round(corner.x + container.clientLeft + x),
      Math.round(corner.y + container.clientTop + y),
    ];
  }, position);
}

export async function clickAt(user, ...positions) {
  for (const position of positions) await user.page.mouse.click(...(await pixelOf(user, position)));
}

export async function draw(user, tool, ...positions) {
  await user.choose("tool", tool);
  await clickAt(user, ...positions);
}

/** Drags an element, or what is at a position, to another position. */
export async function dragTo(user, from, position) {
  const { mouse } = user.page;
  const to = await pixelOf(user, position);
  const handle = typeof from === "string" && (await user.boxOf(from));
  await mouse.move(
    ...(handle
      ? [handle.x + handle.width / 2, handle.y + handle.height / 2].map(Math.round)
      : await pixelOf(user, from)),
  );
  await mouse.down();
  await mouse.move(...to, { steps: 3 });
  await mouse.up();
}

export async function savedProject(user) {
  return JSON.parse(await user.download("#plan-project", "project.json"));
}

export function coordinatesOf({ features }, kind) {
  return features
    .filter(({ properties }) => properties.kind === kind)
    .map(({ geometry }) => geometry.coordinates);
}
