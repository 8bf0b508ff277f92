"""Checks gridward coverage against known answers, and measures what it claims again."""

import csv
import io
import json
import math
import subprocess
import sys
import unittest
from xml.etree import ElementTree

from shapely.geometry import Point, Polygon
from shapely.ops import unary_union

from coverage_oracle import Plan, shapes_of
from coverage_plans import AWKWARD, OFFICE, ROOM
from coverage_plans import area, box, comb, device, feature, line, moved, turned

GRIDWARD = sys.argv.pop(1)
TOLERANCE = 0.002
CAMERAS = {"range": 7, "fov": 90, "mount": "wall"}


def run(body, flags):
    command = [GRIDWARD, "coverage", "--threads", "1", *flags.split()]
    text = json.dumps({"effort": 60, **body})
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def request(features, **members):
    return {"type": "FeatureCollection", "units": "m", "features": features, **members}


def cover(features, **members):
    return json.loads(run(request(features, **members), "--format json"))


def outline_of(rect):
    x, y, width, height = (float(rect.get(name)) for name in ("x", "y", "width", "height"))
    return Polygon(box(x, y, x + width, y + height))


def best(features, **members):
    """With about the default time, of which a search that proves its answer takes only a part."""
    return cover(features, effort=2000, **members)


class Sight(unittest.TestCase):
    def measure(self, features, reply, members):
        plan = Plan(features)
        views = [plan.view(d, members["range"], members.get("fov", 360)) for d in reply["devices"]]
        floor, covered = plan.seen(views, members.get("need", 1))
        self.assertAlmostEqual(reply["covered"], covered, delta=TOLERANCE)
        self.assertAlmostEqual(reply["area"] / floor, 1, delta=TOLERANCE)
        for placed in reply["devices"]:
            at = Point(placed["x"], placed["y"])
            self.assertTrue(plan.rooms.contains(at) and not plan.voids.contains(at), placed)
            if members.get("mount") == "wall":
                self.assertLessEqual(plan.distance_to_wall(at.x, at.y), 0.1 + 1e-6, placed)
        return covered

    def test_awkward_plans_are_covered_as_claimed(self):
        for name, features in AWKWARD.items():
            for members in (CAMERAS, {"range": 5}, {**CAMERAS, "budget": 3}):
                with self.subTest(name, **members):
                    reply = cover(features, **members)
                    covered = self.measure(features, reply, members)
                    if "budget" in members:
                        self.assertLessEqual(reply["cost"], 3)
                        self.assertGreaterEqual(reply["bound"], reply["covered"] - TOLERANCE)
                    else:
                        self.assertGreaterEqual(covered, 1 - TOLERANCE)
                        self.assertLessEqual(reply["bound"], reply["cost"])

    def test_need_and_share(self):
        for members, least in (({"range": 6, "need": 2}, 0.998), ({**CAMERAS, "share": 0.8}, 0.8)):
            with self.subTest(**members):
                reply = cover(OFFICE, **members)
                self.measure(OFFICE, reply, members)
                self.assertGreaterEqual(reply["covered"], least)

    def test_large_coordinates(self):
        east, north = 612345.678, 5432109.876
        features = AWKWARD["slanted"]
        reply = cover(moved(features, lambda x, y: (x + east, y + north)), **CAMERAS)
        for placed in reply["devices"]:
            placed.update(x=placed["x"] - east, y=placed["y"] - north)
        self.assertGreaterEqual(self.measure(features, reply, CAMERAS), 1 - TOLERANCE)

    def test_nothing_sees_through_a_joint(self):
        walls = [line("wall", (4, 0), (4, 2.5)), line("wall", (4, 2.5), (4, 5))]
        for degrees in (0, 17, 45, 90):
            with self.subTest(degrees):
                reply = cover(turned([*ROOM, *walls, device(2, 2.5)], degrees), range=20, budget=0)
                self.assertAlmostEqual(reply["covered"], 0.5, delta=TOLERANCE)
                self.assertEqual(len(reply["gaps"]), 1)

    def test_reaches_and_gaps_are_drawn_where_they_are(self):
        reply = json.loads(run(request(OFFICE, **CAMERAS, budget=4), "--format geojson"))
        plan, reaches = Plan(OFFICE), shapes_of(reply, "reach")
        uncovered = plan.target
        for (at, facts), (reach, of) in zip(shapes_of(reply, "placed"), reaches):
            view = plan.view({"x": at.x, "y": at.y, **facts}, 7, 90)
            self.assertEqual(facts["id"], of["id"])
            self.assertTrue(reach.is_valid)
            self.assertLess(reach.symmetric_difference(view).area, 0.01 * view.area)
            seen = view.intersection(plan.target)
            self.assertAlmostEqual(facts["area"] / seen.area, 1, delta=0.02)
            uncovered = uncovered.difference(view)
        gaps = shapes_of(reply, "gap")
        self.assertEqual(len(reaches), 4)
        listed = sum(facts["area"] for _, facts in gaps)
        self.assertAlmostEqual(listed / uncovered.area, 1, delta=0.01)
        for gap, facts in gaps:
            self.assertTrue(gap.is_valid)
            self.assertLess(uncovered.distance(Point(facts["x"], facts["y"])), 0.01)
            self.assertLess(gap.difference(uncovered.buffer(0.1)).area, 0.01)


class KnownAnswers(unittest.TestCase):
    def test_one_corner_camera_sees_a_room(self):
        for degrees in (0, 23):
            reply = best(turned(ROOM, degrees), **{**CAMERAS, "range": 10})
            self.assertEqual((reply["count"], reply["optimal"]), (1, True))

    def test_a_comb_needs_one_for_each_tooth(self):
        for teeth in (2, 5, 9):
            reply = best(comb(teeth), range=50)
            self.assertEqual((reply["count"], reply["bound"]), (teeth, teeth))

    def test_glass_hides_nothing(self):
        for material, count in (("glass", 1), ("drywall", 2)):
            wall = line("wall", (4, 0), (4, 5), material=material)
            self.assertEqual(best([*ROOM, wall], range=20)["count"], count)

    def test_the_cheaper_mix_of_types_wins(self):
        rooms = [area("floor", box(0, 0, 12, 12)), area("floor", box(13, 0, 15, 2))]
        for cost, kinds in ((3, ["far", "near"]), (0.5, ["far", "far"])):
            types = [{"name": "near", "range": 2}, {"name": "far", "range": 10, "cost": cost}]
            reply = best(rooms, types=types)
            self.assertEqual(sorted(placed["type"] for placed in reply["devices"]), kinds)
            self.assertEqual(reply["cost"], cost + min(cost, 1))

    def test_units_change_nothing(self):
        # At 60 degrees north, a degree of WGS 84 is 55,800 m east and 111,412 m north.
        frames = {
            "ft": lambda x, y: (x / 0.3048, y / 0.3048),
            "mm": lambda x, y: (x * 1000, y * 1000),
            None: lambda x, y: (10.75 + x / 55800, 60 + y / 111412),
        }
        features = [*OFFICE, device(9, 5, heading=200)]
        in_metres = cover(features, **CAMERAS, budget=0)
        count = best(OFFICE, range=12)["count"]
        for units, move in frames.items():
            with self.subTest(units):
                reply = cover(moved(features, move), **CAMERAS, budget=0, units=units)
                self.assertEqual(reply["units"], units or "degrees")
                self.assertAlmostEqual(reply["covered"], in_metres["covered"], delta=TOLERANCE)
                self.assertAlmostEqual(reply["area"] / in_metres["area"], 1, delta=TOLERANCE)
                at = reply["devices"][0]
                five_micrometres = math.dist(move(9, 5), move(9, 5.000005))
                self.assertLess(math.dist((at["x"], at["y"]), move(9, 5)), five_micrometres)
                self.assertEqual(best(moved(OFFICE, move), range=12, units=units)["count"], count)

    def test_sites_and_zones_say_where_devices_stand(self):
        sites = [feature("site", "Point", [1, 1]), line("site", (7, 1), (7, 4))]
        reply = cover([*ROOM, *sites], range=2, mount="sites")
        self.assertEqual({round(placed["x"], 2) for placed in reply["devices"]}, {1, 7})
        self.assertFalse(reply["gaps"][0]["reachable"])
        reply = cover([*ROOM, area("zone", box(-1, -1, 6, 6), mount=False)], range=9)
        self.assertGreaterEqual(reply["devices"][0]["x"], 6)


class OtherModels(unittest.TestCase):
    def test_signals_follow_the_formula(self):
        radio = {"model": "signal", "power": 3, "frequency": 2400, "min_signal": -62}
        for degrees, members in ((0, {"budget": 1}), (31, {"budget": 2, "need": 2}), (0, {})):
            with self.subTest(**members):
                features = turned(OFFICE, degrees)
                reply = cover(features, **radio, **members)
                plan = Plan(features)
                points = plan.samples(60000)
                heard = sum(plan.signal(d, points, 3, 2400) >= -62 for d in reply["devices"])
                covered = (heard >= members.get("need", 1)).mean()
                self.assertAlmostEqual(reply["covered"], covered, delta=TOLERANCE)
                self.assertTrue(0.1 < covered < 0.95 if members else covered > 0.998, covered)

    def test_walks_follow_a_visibility_graph(self):
        for features, members in (
            (OFFICE, {"budget": 1}),
            (AWKWARD["slanted"], {}),
            (AWKWARD["touching"], {"budget": 2}),
        ):
            with self.subTest(**members):
                reply = cover(features, model="walk", range=7, **members)
                plan = Plan(features)
                walks = plan.walks(reply["devices"], plan.samples(20000))
                self.assertLessEqual(reply["covered"], (walks * 0.98 <= 7).mean() + TOLERANCE)
                self.assertGreaterEqual(reply["covered"], (walks <= 7 * 0.98).mean() - TOLERANCE)
                self.assertTrue(members or reply["covered"] > 0.998)


class Formats(unittest.TestCase):
    def test_a_reply_is_a_request_that_gets_no_worse(self):
        body = request(turned(AWKWARD["zones"], 31), **CAMERAS)
        first = json.loads(run(body, "--format geojson"))
        for flags in ("--seed 5", "--budget 0", "--search false"):
            again = json.loads(run(first, f"--format json {flags}"))
            self.assertLessEqual(again["cost"], first["result"]["cost"])
            self.assertAlmostEqual(again["covered"], first["result"]["covered"], delta=TOLERANCE)

    def test_names_stay_text(self):
        name = '=1+1,"<b>&amp;</b>'
        body = request(ROOM, types=[{"name": name, "range": 9}], title=name)
        rows = list(csv.DictReader(io.StringIO(run(body, "--format csv"))))
        self.assertEqual([row["type"] for row in rows], ["'" + name])
        texts = list(ElementTree.fromstring(run(body, "--format svg")).itertext())
        self.assertIn(name, texts)
        self.assertIn(f"1 × {name}, 9 m range", texts)

    def test_the_numbers_on_a_crowded_sheet_do_not_collide(self):
        body = request([area("floor", box(0, 0, 120, 12))], range=2, step=0.5)
        count = json.loads(run(body, "--format json"))["count"]
        sheet = ElementTree.fromstring(run(body, "--format svg"))
        devices = sheet.find("{*}g[@id='devices']")
        self.assertGreater(count, 120)
        self.assertTrue(sheet.findall(".//{*}use"), "so long a plan is cut into strips")
        numbers = [int(text.text) for text in devices.findall("{*}text")]
        self.assertEqual(numbers, list(range(1, count + 1)))
        labels = [outline_of(rect) for rect in devices.findall("{*}rect")]
        self.assertAlmostEqual(unary_union(labels).area, sum(label.area for label in labels))
        for circle, label in zip(devices.findall(".//{*}circle"), labels, strict=True):
            dot = Point(float(circle.get("cx")), float(circle.get("cy")))
            self.assertTrue(0.5 < dot.distance(label) < 12 and 12 < dot.x < 285, dot.wkt)


unittest.main()
