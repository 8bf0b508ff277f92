"""Checks frames, heights and converted drawings against GDAL and Poppler."""

import json
import math
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from shapely.geometry import Point, box, shape
from shapely.ops import unary_union
from shapely.prepared import prep

MANUAL = (Path(__file__).resolve().parents[2] / "docs/plans.md").read_text()
os.environ["PATH"] = f"{Path(sys.argv[1]).resolve().parent}:{os.environ['PATH']}"
SIDE, CELL, WEST, SOUTH = 90, 40, 500000, 4100000


def run(script, status=0):
    done = subprocess.run(["bash", "-ec", script], capture_output=True, text=True)
    assert done.returncode == status, f"{script}: {done.stderr}"
    return done.stderr if status else done.stdout


def of_kind(plan, kind):
    return [shape(f["geometry"]) for f in plan["features"] if f["properties"]["kind"] == kind]


def write_plan(name, *features):
    features = [
        {"type": "Feature", "properties": {"kind": kind}, "geometry": geometry.__geo_interface__}
        for kind, geometry in features
    ]
    Path(name).write_text(json.dumps({"type": "FeatureCollection", "features": features}))


# ---- Drawings: three rooms in a building of 12 by 7 m, with doorways ----

ROOMS = [box(0.1, 0.1, 3.94, 6.9), box(4.06, 0.1, 7.94, 6.9), box(8.06, 0.1, 11.9, 6.9)]
DOORWAYS = [box(3.5, 5, 8.5, 5.9), box(5, -1, 6, 1)]
WALLS = box(-0.1, -0.1, 12.1, 7.1).difference(unary_union(ROOMS + DOORWAYS))
DESK = box(1, 0.15, 2.6, 0.95)


def outlines():
    return [list(ring.coords) for ring in (WALLS.exterior, *WALLS.interiors)]


def write_dxf():
    """In millimetres."""
    lines = [("A-WALL", ring) for ring in outlines()] + [("A-FURN", list(DESK.exterior.coords))]
    lines += [("A-DOOR", [(x, 5), (x, 5.9)]) for x in (4, 8)]
    pairs = [(0, "SECTION"), (2, "ENTITIES")]
    for layer, points in lines:
        for a, b in zip(points, points[1:]):
            pairs += [(0, "LINE"), (8, layer), *zip((10, 20, 11, 21), (1000 * v for v in a + b))]
    pairs += [(0, "ENDSEC"), (0, "EOF")]
    Path("plan.dxf").write_text("".join(f"{code:3}\n{value}\n" for code, value in pairs))


def write_pdf():
    """At 1:100, with the building's corner 3 m from the page's."""
    def path(points):
        return " ".join(f"{x} {y} {'l' if i else 'm'}" for i, (x, y) in enumerate(points))

    metre = 72 / 2.54
    page = f"{metre} 0 0 {metre} {3 * metre} {3 * metre} cm 0.025 w "
    page += " ".join(f"{path(ring)} S" for ring in outlines() + [DESK.exterior.coords])
    page += f" {path([(0, -1.5), (12, -1.5)])} S BT /F 0.4 Tf 2.5 3 Td (MEETING ROOM) Tj ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {18 * metre} {13 * metre}]/Contents 4 0 R"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        f"<</Length {len(page)}>>stream\n{page}\nendstream",
    ]
    text, table = "%PDF-1.4\n", "xref\n0 5\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    trailer = f"trailer\n<</Size 5/Root 1 0 R>>\nstartxref\n{len(text)}\n%%EOF\n"
    Path("plan.pdf").write_text(text + table + trailer)


def check_drawing(name, tool, unit, margin):
    """Runs the manual's example, which must begin with the command that the refusal gives."""
    script = next(s for s in re.findall(r"```sh\n(.*?)```", MANUAL, re.S) if s.startswith(tool))
    assert script.splitlines()[0] in run(f"gridward coverage {name} --range 8", 1)
    reply = json.loads(run(script))
    places = [Point(d["x"] * unit - margin, d["y"] * unit - margin) for d in reply["devices"]]
    counts = [sum(room.buffer(0.15).contains(place) for place in places) for room in ROOMS]
    assert min(counts) >= 1 and len(places) <= 4, (name, counts)
    assert 71 < reply["area"] < 82 and reply["covered"] > 0.998, (name, reply)
    return reply, places


# ---- Frames ----


def check_frame(name, flags=""):
    """The room's corners must be where GDAL puts those pixels."""
    plan = json.loads(run(f"gridward plan {name} {flags} --format geojson"))
    corners = list(of_kind(plan, "floor")[0].exterior.coords)[:-1]
    pixels = "".join(f"{x} {y}\n" for x, y in corners)
    lines = run(f"printf %s '{pixels}' | gdaltransform -i -output_xy {name}").splitlines()
    found = [[float(word) for word in line.split()] for line in lines]
    for wanted in (20, 20), (140, 20), (140, 100), (20, 100):
        assert min(math.dist(wanted, at) for at in found) < 0.4, (name, found)


def check_frames():
    def is_wall(x, y):
        return 0 <= min(x - 18, 141 - x, y - 18, 101 - y) < 4

    pixels = bytes(0 if is_wall(x, y) else 255 for y in range(130) for x in range(170))
    Path("room.pgm").write_bytes(b"P5 170 130 255\n" + pixels)
    run("gdal_translate -q room.pgm room.png")
    Path("room.pgw").write_text("0.04\n0.03\n0.03\n-0.04\n500000.5\n4100000.25\n")
    check_frame("room.png", "--frame room.pgw --units m")
    for name, options in {
        "turned": "-a_srs EPSG:32612",
        "point": "-a_srs EPSG:32612 -mo AREA_OR_POINT=Point -a_ullr 500 806.5 508.5 800",
        "feet": "-a_srs EPSG:2263 -a_ullr 1000000 200026 1000034 200000",
        "degrees": "-a_srs EPSG:4326 -a_ullr 10 60.000065 10.00017 60",
    }.items():
        run(f"gdal_translate -q {options} room.png room-{name}.tif")
        check_frame(f"room-{name}.tif")


# ---- Heights ----


def hills():
    chance = random.Random(1)
    waves = [[chance.uniform(-0.25, 0.25) for _ in range(3)] for _ in range(8)]

    def height(x, y):
        return round(900 + sum(14 * math.sin(a * x + b * y + 20 * c) for a, b, c in waves), 2)

    return [[height(x, y) for x in range(SIDE)] for y in range(SIDE)]


def centre(row, column):
    return Point(WEST + (column + 0.5) * CELL, SOUTH + (SIDE - row - 0.5) * CELL)


def sees(heights, eye, target):
    """From 20 m up to 2 m up, in small steps over the bilinear surface."""
    cells = math.dist(eye, target)

    def ground(share):
        y, x = (a + (b - a) * share for a, b in zip(eye, target))
        row, column = min(int(y), SIDE - 2), min(int(x), SIDE - 2)
        level = sum(
            heights[row + i][column + k] * (1 - abs(y - row - i)) * (1 - abs(x - column - k))
            for i in (0, 1) for k in (0, 1)
        )
        return level - 0.85714 * (share * cells * CELL) ** 2 / 12742000

    low, high, steps = ground(0) + 20, ground(1) + 2, int(6 * cells) + 1
    return all(ground(i / steps) <= low + (high - low) * i / steps for i in range(1, steps))


def check_viewshed(heights, eye):
    at = centre(*eye)
    write_plan("mast.geojson", ("device", at))
    request = "gridward coverage mast.geojson --picture hills.tif --budget 0 --range 9000"
    request += " --height 20 --target-height 2 --format"
    reach = prep(unary_union(of_kind(json.loads(run(f"{request} geojson")), "reach")))
    run(f"gdal_viewshed -q -ox {at.x} -oy {at.y} -oz 20 -tz 2 -cc 0.85714 hills.tif seen.tif")
    theirs = run("gdal_translate -q -of XYZ seen.tif /vsistdout/").split()[2::3]
    cells = [(row, column) for row in range(SIDE) for column in range(SIDE)]
    ours = [reach.contains(centre(*cell)) for cell in cells]
    exact = [sees(heights, eye, cell) for cell in cells]
    with_gdal = sum(a == (b != "0") for a, b in zip(ours, theirs)) / len(cells)
    with_exact = sum(a == b for a, b in zip(ours, exact)) / len(cells)
    share, covered = sum(exact) / len(cells), json.loads(run(f"{request} json"))["covered"]
    print(f"{with_gdal:.1%} of cells agree with gdal_viewshed, {with_exact:.1%} with exact lines")
    assert 0.1 < share < 0.9 and abs(covered - share) < 0.01, (share, covered)
    assert with_gdal > 0.94 and with_exact > 0.98


def check_heights():
    heights = hills()
    header = f"ncols {SIDE}\nnrows {SIDE}\nxllcorner {WEST}\nyllcorner {SOUTH}\ncellsize {CELL}\n"
    Path("hills.asc").write_text(header + "\n".join(" ".join(map(str, row)) for row in heights))
    run("gdal_translate -q -a_srs EPSG:32612 -co COMPRESS=LZW -co TILED=YES hills.asc hills.tif")
    for eye in (45, 45), (10, 70):
        check_viewshed(heights, eye)

    # Warping leaves corners of no data, and must not change the area.
    run("gdalwarp -q -t_srs EPSG:4326 -dstnodata -32768 -ot Int16 hills.tif degrees.tif")
    run("gdalwarp -q -t_srs EPSG:2263 -dstnodata nan hills.tif feet.tif")
    for name in "hills.asc", "degrees.tif", "feet.tif":
        reply = json.loads(run(f"gridward coverage {name} --range 900 --budget 0 --format json"))
        assert abs(reply["area"] / (SIDE * CELL) ** 2 - 1) < 0.02, (name, reply["area"])
    run("gdalwarp -q -t_srs EPSG:3857 hills.tif mercator.tif")
    assert "gdalwarp -t_srs" in run("gridward coverage mercator.tif --range 900", 1)


def main():
    write_dxf()
    _, places = check_drawing("plan.dxf", "ogr2ogr", 0.001, 0)
    assert not any(WALLS.contains(place) for place in places)
    write_pdf()
    reply, _ = check_drawing("plan.pdf", "pdftoppm", 1, 3)
    assert reply["traced"]
    check_frames()
    check_heights()
    print("drawings, frames and heights agree")


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    main()
