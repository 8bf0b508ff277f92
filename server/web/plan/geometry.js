// GeoJSON features as plain values.

/** @typedef {import("./project.js").Feature} Feature */
/** @typedef {import("./project.js").Position} Position */

/** @param {string} type @param {any} coordinates @param {Feature["properties"]} properties @returns {Feature} */
export function makeFeature(type, coordinates, properties) {
  return { type: "Feature", properties, geometry: { type, coordinates } };
}

/** @param {any[]} coordinates nested to any depth @param {(position: Position) => any} change @returns {any} */
export function mapPositions(coordinates, change) {
  if (typeof coordinates[0] === "number") return change(coordinates);
  return coordinates.map((inner) => mapPositions(inner, change));
}

/** @param {Feature} feature @param {(position: Position) => Position} change */
export function moved({ geometry, properties }, change) {
  return makeFeature(geometry.type, mapPositions(geometry.coordinates, change), properties);
}

/** Its lines, or the rings of a polygon. @param {Feature} feature @returns {Position[][]} */
export function pathsOf({ geometry: { type, coordinates } }) {
  if (type === "Point") return [[coordinates, coordinates]];
  return type === "LineString" ? [coordinates] : coordinates;
}

/** The feature as the user's own, and no longer part of a tracing. @param {Feature} feature @returns {Feature} */
export function adopted(feature) {
  return { ...feature, properties: { ...feature.properties, traced: undefined } };
}

/**
 * What is left of a line without some of its segments. Anything else goes only if all of them do.
 * @param {Feature} feature
 * @param {(from: Position, to: Position) => boolean} goes
 * @returns {Feature[]}
 */
export function withoutSegments(feature, goes) {
  const [path] = pathsOf(feature);
  const gone = path.slice(1).map((to, i) => goes(path[i], to));
  if (gone.every(Boolean)) return [];
  if (feature.geometry.type !== "LineString" || !gone.includes(true)) return [feature];
  const runs = [[path[0]]];
  for (const [i, isGone] of gone.entries())
    if (isGone) runs.push([path[i + 1]]);
    else runs[runs.length - 1].push(path[i + 1]);
  return runs
    .filter((run) => run.length > 1)
    .map((run) => makeFeature("LineString", run, feature.properties));
}

/**
 * What is left of a line with an opening for a door, wherever it runs along that door.
 * @param {Feature} wall
 * @param {Position[]} ends of the door
 * @param {(a: Position, b: Position) => boolean} isNear
 */
export function withOpening(wall, ends, isNear) {
  const [path] = pathsOf(wall);
  /** @type {Set<Position>} */
  const openings = new Set();
  const corners = path.flatMap((from, i) => {
    const [dx, dy] = [0, 1].map((axis) => (path[i + 1] ?? from)[axis] - from[axis]);
    /** @param {number} share of the way to the next corner */
    const at = (share) => [from[0] + share * dx, from[1] + share * dy];
    const shares = ends.map(
      ([x, y]) => ((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy),
    );
    const [first, last] = [Math.max(Math.min(...shares), 0), Math.min(Math.max(...shares), 1)];
    if (!(first < last) || !ends.every((end, k) => isNear(end, at(shares[k])))) return [from];
    const start = first > 0 ? at(first) : from;
    openings.add(start);
    return [...new Set([from, start]), ...(last < 1 ? [at(last)] : [])];
  });
  if (openings.size === 0) return [wall];
  return withoutSegments(makeFeature("LineString", corners, adopted(wall).properties), (from) =>
    openings.has(from),
  );
}
