"""Checks format=geojson with Shapely: valid polygons that cover exactly each island's cells."""

import json
import subprocess
import sys

from shapely.geometry import Point, box, shape
from shapely.ops import unary_union
from shapely.validation import explain_validity

# The natural style has the hard cases: lakes that touch each other, or the sea, at a corner.
REQUESTS = [
    "1 1 1",
    "9 9 25 --style lattice",
    "12 12 1 --land 1",
    *(f"90 120 {k} --seed {k} --land 0.6" for k in (1, 2, 5, 30, 400)),
    "120 120 6 --style terrain --lakes 12 --roughness 1",
    "120 120 40 --style terrain --land 0.7 --layout clusters",
]


def draw(request, flags):
    command = [sys.argv[1], "islands", *request.split(), *flags.split()]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def check(request):
    """Returns how many holes the map has, and how many of them touch the coast."""
    features = draw(request, "--format geojson")["features"]
    reply = draw(request, "--format json --include islands,labels")
    assert [feature["properties"] for feature in features] == reply["islands"], request
    holes = touching = 0
    for feature in features:
        polygon, island = shape(feature["geometry"]), feature["properties"]
        top, left, bottom, right = island["box"]
        cells = [
            box(x, y, x + 1, y + 1)
            for y in range(top, bottom + 1)
            for x in range(left, right + 1)
            if reply["labels"][y][x] == island["id"]
        ]
        assert polygon.is_valid, (request, explain_validity(polygon))
        assert polygon.area == island["cells"] and polygon.equals(unary_union(cells)), request
        assert polygon.contains(Point(island["centre"][1] + 0.5, island["centre"][0] + 0.5))
        assert polygon.exterior.is_ccw and not any(ring.is_ccw for ring in polygon.interiors)
        holes += len(polygon.interiors)
        touching += sum(ring.intersects(polygon.exterior) for ring in polygon.interiors)
    assert holes == reply.get("lakes", holes), request
    return holes, touching


def check_world(request):
    """Rivers and starts follow the islands, at the middles of the JSON's cells."""
    features = draw(request, "--format geojson --include rivers")["features"]
    reply = draw(request, "--format json --include rivers")
    shapes = [shape(feature["geometry"]) for feature in features]
    land = unary_union(shapes[:reply["k"]])
    others = [[[y - 0.5, x - 0.5] for x, y in other.coords] for other in shapes[reply["k"]:]]
    assert reply["rivers"] and others == reply["rivers"] + [[start] for start in reply["starts"]]
    assert all(other.is_simple and land.covers(other) for other in shapes[reply["k"]:])
    assert [feature["properties"] for feature in features[reply["k"]:]] == [
        *({"river": i + 1, "flows": flows} for i, flows in enumerate(reply["flows"])),
        *({"start": i + 1, "share": share} for i, share in enumerate(reply["shares"])),
    ]


check_world("120 160 3 --style terrain --starts 4")
holes, touching = map(sum, zip(*map(check, REQUESTS)))
assert touching > 0
print(f"{len(REQUESTS)} maps are valid, with {holes} lakes, {touching} of them touching a coast")
