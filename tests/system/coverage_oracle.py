"""Measures what devices cover, from the definitions alone. It shares no code with gridward."""

import math
import warnings

import numpy as np
from shapely import vectorized
from shapely.geometry import LineString, Point, Polygon, shape
from shapely.ops import unary_union
from shapely.validation import make_valid

warnings.filterwarnings("ignore", category=DeprecationWarning)

LOSSES = {"glass": 2, "drywall": 3, "wood": 5, "brick": 8, "concrete": 15, "metal": 20}
MARGIN, NARROWEST, ONE_WALL = 0.1, 0.5, 0.4


def polygons_of(geometry):
    if geometry.geom_type == "Polygon":
        return [] if geometry.is_empty else [geometry]
    return [polygon for part in getattr(geometry, "geoms", []) for polygon in polygons_of(part)]


def area_of(rings):
    """The first ring less the others, however they wind or cross themselves."""
    filled = [unary_union(polygons_of(make_valid(Polygon(ring)))) for ring in rings]
    return filled[0].difference(unary_union(filled[1:])) if filled[1:] else filled[0]


def segments_of(points):
    return [(tuple(a), tuple(b)) for a, b in zip(points, points[1:]) if tuple(a) != tuple(b)]


def edges_of(area):
    rings = [ring for part in polygons_of(area) for ring in [part.exterior, *part.interiors]]
    return [segment for ring in rings for segment in segments_of(list(ring.coords))]


def crossings(start, points, segment):
    """For each point, the share of the way from `start` at which it meets the segment, or NaN."""
    a, b = np.array(segment) - start
    ray, along = points - start, b - a
    with np.errstate(all="ignore"):
        cross = ray[:, 0] * along[1] - ray[:, 1] * along[0]
        t = (a[0] * along[1] - a[1] * along[0]) / cross
        u = (a[0] * ray[:, 1] - a[1] * ray[:, 0]) / cross
        return np.where((t >= 0) & (t <= 1) & (u >= 0) & (u <= 1), t, np.nan)


def clear_lengths(start, points, segments):
    """The distance to each point, or infinity where a segment is in the way."""
    lengths = np.hypot(*(points - start).T)
    for segment in segments:
        lengths[~np.isnan(crossings(start, points, segment))] = np.inf
    return lengths


def towards(x, y, heading, distance):
    return (x + distance * math.sin(heading), y + distance * math.cos(heading))


def shadow(x, y, segment, depth):
    first, last = (math.atan2(end[0] - x, end[1] - y) for end in segment)
    turn = (last - first + math.pi) % math.tau - math.pi
    far = [towards(x, y, first + turn * share, depth) for share in (1, 0.5, 0)]
    return Polygon([*segment, *far]).buffer(1e-9, join_style=3)


class Plan:
    """Features of one part each, in metres, all with a `kind`."""

    def __init__(self, features):
        self.barriers, self.zones = [], []
        areas = {"floor": [], "wall": [], "void": []}
        for feature in features:
            self.add(feature["properties"], feature["geometry"], areas)
        outline = unary_union(areas["floor"])
        self.edge, self.voids = edges_of(outline), unary_union(areas["void"])
        self.floor = outline.difference(unary_union(areas["wall"]))
        lines = unary_union([LineString(s) for s in self.edge + [s for s, _ in self.barriers]])
        spaces = polygons_of(self.floor.difference(lines.buffer(1e-6)))
        self.rooms = unary_union([s for s in spaces if not s.buffer(-NARROWEST / 2).is_empty])
        self.target = self.rooms.difference(lines.buffer(MARGIN)).difference(self.voids)

    def add(self, properties, geometry, areas):
        kind, coordinates = properties["kind"], geometry["coordinates"]
        area = area_of(coordinates) if geometry["type"] == "Polygon" else None
        if kind in ("wall", "door"):
            material = properties.get("material", "wood" if kind == "door" else "drywall")
            facts = {"loss": LOSSES[material], **properties, "material": material}
            segments = edges_of(area) if area else segments_of(coordinates)
            self.barriers += [(segment, facts) for segment in segments]
        if kind == "zone":
            self.zones.append((area, properties))
        elif area:
            areas[kind].append(area)

    def distance_to_wall(self, x, y):
        walls = self.edge + [s for s, facts in self.barriers if facts["kind"] == "wall"]
        return min(LineString(wall).distance(Point(x, y)) for wall in walls)

    def view(self, device, reach, fov):
        x, y = device["x"], device["y"]
        angles = np.radians(device.get("heading", 0) + np.linspace(-fov / 2, fov / 2, 721))
        arc = [towards(x, y, angle, reach) for angle in angles]
        cone = Polygon(arc[:-1] if fov == 360 else [(x, y), *arc])
        opaque = self.edge + [s for s, facts in self.barriers if facts["material"] != "glass"]
        near = [s for s in opaque if LineString(s).distance(Point(x, y)) < reach]
        return cone.difference(unary_union([shadow(x, y, s, 1000) for s in near]))

    def patches(self, need):
        """The floor to cover, cut where its need or its worth changes."""
        usual = {"need": need, "worth": 1}
        patches = [(self.target, usual)]
        for zone, properties in self.zones:
            inside = [(p.intersection(zone), {**usual, **properties}) for p, _ in patches]
            patches = inside + [(p.difference(zone), facts) for p, facts in patches]
        return [(p, facts) for p, facts in patches if facts["need"] and not p.is_empty]

    def seen(self, views, need):
        """The area to cover, and the share of its worth that enough views cover."""
        by_count = [self.floor] + [Polygon()] * 4
        patches = self.patches(need)
        for view in views:
            for count in range(max(facts["need"] for _, facts in patches), 0, -1):
                more = unary_union(polygons_of(by_count[count - 1].intersection(view)))
                by_count[count] = by_count[count].union(more)
        worth = sum(p.area * facts["worth"] for p, facts in patches)
        covered = sum(p.intersection(by_count[f["need"]]).area * f["worth"] for p, f in patches)
        return sum(p.area for p, _ in patches), covered / worth

    def samples(self, count):
        """Points spread evenly over the floor to cover, with no rows that a wall could follow."""
        left, bottom, right, top = self.target.bounds
        spread = np.outer(np.arange(count), [0.7548776662466927, 0.5698402909980532]) % 1
        points = spread * [right - left, top - bottom] + [left, bottom]
        return points[vectorized.contains(self.target, *points.T)]

    def signal(self, device, points, power, frequency):
        start = np.array([device["x"], device["y"]])
        lengths = clear_lengths(start, points, self.edge)
        strength = power + 27.55 - 20 * np.log10(frequency * np.maximum(lengths, 1))
        straight = np.hypot(*(points - start).T)
        met = np.array([crossings(start, points, s) * straight for s, _ in self.barriers])
        losses = np.array([facts["loss"] for _, facts in self.barriers])
        last, charged = np.full(len(points), -np.inf), np.zeros(len(points))
        for barrier, at in zip(np.argsort(met, axis=0), np.sort(met, axis=0)):
            charged = np.where(at - last < ONE_WALL, charged, 0)
            extra = np.where(np.isfinite(at), np.maximum(losses[barrier] - charged, 0), 0)
            strength, charged, last = strength - extra, charged + extra, at
        return strength

    def walks(self, devices, points):
        """The shortest walk to each point from any device, over a visibility graph."""
        blocks = self.edge + edges_of(self.voids)
        blocks += [s for s, facts in self.barriers if facts["kind"] == "wall"]
        corners = sorted({end for segment in blocks for end in segment})
        around = [towards(*end, 0.7 + i * math.pi / 2, 1e-3) for end in corners for i in range(4)]
        nodes = np.array([(device["x"], device["y"]) for device in devices] + around)
        edges = np.array([clear_lengths(node, nodes, blocks) for node in nodes])
        lengths = np.where(np.arange(len(nodes)) < len(devices), 0, np.inf)
        for _ in nodes:
            lengths = np.minimum(lengths, (lengths[:, None] + edges).min(axis=0))
        reached = [(node, length) for node, length in zip(nodes, lengths) if length < np.inf]
        walks = [length + clear_lengths(node, points, blocks) for node, length in reached]
        return np.min(walks, axis=0)


def shapes_of(reply, kind):
    chosen = [feature for feature in reply["features"] if feature["properties"]["kind"] == kind]
    return [(shape(feature["geometry"]), feature["properties"]) for feature in chosen]
