"""Plans for the tests of coverage, as lists of GeoJSON features in metres."""

import math
import random


def feature(kind, shape, coordinates, **properties):
    geometry = {"type": shape, "coordinates": coordinates}
    return {"type": "Feature", "properties": {"kind": kind, **properties}, "geometry": geometry}


def area(kind, *rings, **properties):
    return feature(kind, "Polygon", [list(map(list, ring)) for ring in rings], **properties)


def line(kind, *points, **properties):
    return feature(kind, "LineString", [list(point) for point in points], **properties)


def device(x, y, **properties):
    return feature("device", "Point", [x, y], **properties)


def box(left, bottom, right, top):
    return [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]


def moved(features, move):
    """The same features, with `move` applied to each position."""

    def visit(nested):
        return list(map(visit, nested) if isinstance(nested[0], list) else move(*nested))

    return [
        {**f, "geometry": {**f["geometry"], "coordinates": visit(f["geometry"]["coordinates"])}}
        for f in features
    ]


def turned(features, degrees):
    cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return moved(features, lambda x, y: (x * cosine - y * sine, x * sine + y * cosine))


def comb(teeth):
    tops = [box(3 * i, 0, 3 * i + 1, 9) for i in range(teeth)]
    return [area("floor", ring) for ring in [box(0, 0, 3 * teeth - 2, 1), *tops]]


def scattered(seed):
    """Walls at any angle that cross each other, with a pillar and a void."""
    chance = random.Random(seed)

    def point():
        return (chance.uniform(-1, 15), chance.uniform(-1, 11))

    kinds = [("wall", "drywall"), ("wall", "brick"), ("wall", "glass"), ("door", "wood")]
    walls = [line(kind, point(), point(), material=material) for kind, material in kinds]
    floor = area("floor", box(0, 0, 14, 10), box(9, 2, 9.7, 3))
    return [floor, area("void", box(2, 6, 4, 7)), *walls]


ROOM = [area("floor", box(0, 0, 8, 5))]

OFFICE = [
    area("floor", [(0, 0), (18, 0), (18, 7), (11, 7), (11, 12), (0, 12)]),
    line("wall", (6, 0), (6, 4), material="brick"),
    line("door", (6, 4), (6, 5)),
    line("wall", (6, 5), (6, 12), material="concrete"),
    line("wall", (0, 7), (4.5, 7)),
    line("wall", (6, 7), (9.5, 7), material="glass"),
    line("wall", (13, 0), (13, 5.5), loss=11),
    line("wall", (13.15, 0), (13.15, 5.5)),
    area("wall", box(8, 2, 10.5, 2.2), material="metal"),
    area("void", box(1.5, 2, 4, 4.5)),
]

AWKWARD = {
    "slanted": turned(OFFICE, 31),
    "touching": [
        area("floor", box(0, 0, 6, 6)),
        area("floor", box(6, 2, 12, 8)),
        area("floor", box(12, 8, 15, 11)),
        line("wall", (0, 0), (3, 3)),
        line("wall", (3, 3), (6, 0)),
        line("wall", (1.5, 1.5), (0, 4)),
        line("wall", (9, 2), (9, 5), (12, 5)),
    ],
    "overlapping": [
        area("floor", box(0, 0, 9, 6)),
        area("floor", box(5, 3, 14, 9)[::-1]),
        line("wall", (2, 3), (8, 3)),
        line("wall", (5, 3), (11, 3)),
        line("wall", (4, 3), (6, 3), material="glass"),
        line("wall", (7, 1), (7, 8)),
    ],
    "doubled": [
        *ROOM,
        *ROOM,
        line("wall", (2, 0), (2, 4)),
        line("wall", (2, 4), (2, 0)),
        line("wall", *box(5, 1, 5.35, 5)),
    ],
    "zero-length": [
        area("floor", [(0, 0), (0, 0), (9, 0), (9, 6), (9, 6), (0, 6)]),
        line("wall", (4, 0), (4, 3), (4, 3), (6, 3)),
        line("wall", (6, 3), (6, 3)),
    ],
    "holes": [
        area("floor", box(0, 0, 16, 12), box(3, 3, 7, 8), box(10, 2, 11, 3)[::-1]),
        area("floor", box(4, 4, 6, 6)),
        area("wall", box(11, 6, 14, 10), box(11.3, 6.3, 13.7, 9.7)),
    ],
    "crossed": [area("floor", [(0, 0), (10, 6), (10, 0), (0, 6)])],
    "zones": [
        *OFFICE,
        area("zone", box(-1, -1, 9, 6), worth=4),
        area("zone", box(4, 3, 12, 9), need=2),
        area("zone", box(15, -1, 19, 8), need=0),
    ],
    **{f"scattered {seed}": scattered(seed) for seed in range(4)},
}
