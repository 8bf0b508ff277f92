// Drawing a plan, arranging its devices, and taking the result away.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import {
  answered,
  assertNear,
  box,
  clickAt,
  coordinatesOf,
  dragTo,
  draw,
  feature,
  openPlan,
  pixelOf,
  savedProject,
  startBlank,
} from "./planner.js";
import { eventually, PHONE } from "./user.js";

const ROOM = box("floor", 0, 0, 20, 10);
const A4_POINTS = [842, 595];
const ALL = "(100|99\\.9)% covered";

export default {
  async "the first view is a plan that cameras cover, and each preset covers it too"(user) {
    await user.startAt("panel=plan&sample=office");
    await user.enter("seconds", "0.05");
    await answered(user, `cameras, ${ALL}`);
    const count = Number.parseInt(await user.textOf("#plan-headline"), 10);
    assert.equal(await user.count("#plan-map .device.aimed"), count);
    assert.equal(await user.count("#plan-map .reach"), count);
    await user.enter("pixels", "3840");
    assert.equal(await user.valueOf("range"), "19.6");
    for (const [preset, noun] of [
      ["sensor", "sensor"],
      ["wifi", "access point"],
      ["extinguisher", "extinguisher"],
    ]) {
      await user.choose("preset", preset);
      await answered(user, `${noun}s?, ${ALL}`);
    }
    await user.enter("range", "far");
    await user.sees("#plan-notice", /^“Range” must be a number/);
  },

  async "floors, walls, doors, voids and zones are drawn, snapped, moved, erased and undone"(user) {
    await startBlank(user);
    await user.choose("goal", "budget");
    await user.enter("budget", "0");
    await draw(user, "floor", [2, 2], [22, 2], [22, 12], [2, 12], [2, 2]);
    await user.sees("#plan-detail", /Floor of 19[2-6] m²/);
    await user.choose("tool", "wall");
    await user.click('#new-material [value="brick"]');
    await clickAt(user, [12, 2.2], [12, 11.8], [12, 11.8]);
    await draw(user, "door", [12.1, 5], [12.1, 7]);
    await draw(user, "void", [4, 4], [8, 4], [8, 8], [4, 4]);
    await draw(user, "device", [12, 11.9]); // It lies over a corner that is dragged below.
    await draw(user, "zone", [15, 4], [20, 4], [20, 8], [15, 4]);
    await user.enter("zone_need", "2");
    const drawn = await savedProject(user);
    assert.deepEqual(
      drawn.features.map(({ properties }) => Object.values(properties).join()),
      ["floor", "wall,brick", "wall,brick", "door,wood", "void", "zone,2"],
    );
    assertNear(coordinatesOf(drawn, "wall"), [
      [
        [12, 2],
        [12, 5],
      ],
      [
        [12, 7],
        [12, 12],
      ],
    ]);
    await clickAt(user, [12, 10]);
    await user.click('#selection [value="glass"]');
    await dragTo(user, [12, 12], [10, 10]);
    await clickAt(user, [7, 5]);
    await user.press("Delete");
    await clickAt(user, [19, 5]);
    await dragTo(user, ".mover", [17, 9]);
    await draw(user, "erase", [12, 3.5]);
    const edited = await savedProject(user);
    assertNear(coordinatesOf(edited, "wall"), [
      [
        [12, 7],
        [10, 10],
      ],
    ]);
    assert.deepEqual(
      edited.features.map(({ properties }) => properties.material ?? properties.kind),
      ["floor", "glass", "wood", "zone"],
    );
    assert.ok(coordinatesOf(edited, "zone")[0][0][0][1] > 5);
    await draw(user, "clear", [9, 3], [21, 15]);
    assert.equal(await user.count("#plan-map .shape"), 1);
    await user.press(...Array(6).fill("Control+z"));
    assert.deepEqual((await savedProject(user)).features, drawn.features);
    await user.click("#plan-redo");
    assert.equal(await user.count("#plan-map .shape.glass"), 1);
  },

  async "Undo takes back a corner of what is half drawn, and another tool keeps the rest"(user) {
    await openPlan(user, [ROOM], { range: 30 });
    await draw(user, "wall", [5, 2], [5, 8], [9, 8]);
    await user.press("Control+z");
    await draw(user, "void", [12, 2], [16, 2], [16, 6], [12, 6]);
    await user.click("#plan-undo");
    await draw(user, "floor", [2, 2], [2, 5]);
    await user.choose("tool", "select");
    const project = await savedProject(user);
    assert.equal(project.features.length, 3);
    assertNear(coordinatesOf(project, "wall"), [5, 2, 5, 8]);
    assertNear(coordinatesOf(project, "void"), [12, 2, 16, 2, 16, 6, 12, 2]);
  },

  async "a device is dragged, turned and deleted, coverage follows, and a search keeps it"(user) {
    await openPlan(user, [ROOM, feature("placed", "Point", [10, 5], { heading: 90 })], {
      range: 4,
      fov: 180,
    });
    await answered(user, "^1 device, 1[23][.\\d]*% covered");
    await dragTo(user, [10, 5], [20.3, 5]);
    await user.sees("#plan-detail", "1 out of reach of any floor");
    await user.click("#plan-undo");
    await dragTo(user, [10, 5], [18, 5]);
    await answered(user, "^1 device, [78][.\\d]*% covered");
    await dragTo(user, ".turner", [14, 5]);
    await answered(user, "^1 device, 1[23][.\\d]*% covered");
    assert.equal(await user.count("#plan-map .gap"), 1);
    await user.enter("seconds", "0.05");
    await answered(user, ALL);
    const { devices } = await savedProject(user);
    const { x, y, heading } = devices.find(({ kept }) => kept);
    assertNear([x, y, heading / 20], [18, 5, 270 / 20]);
    await user.page.reload();
    await answered(user, `^${devices.length} devices`);
    assert.deepEqual((await savedProject(user)).devices, devices);
    await user.click("#plan-map .device.kept");
    await user.click("#selection-delete");
    await answered(user, `^${devices.length - 1} devices`);
    await draw(user, "device", [5, 5]);
    await user.choose("goal", "budget");
    await user.enter("budget", "3");
    await answered(user, "^3 devices");
    await user.sees("#plan-detail", "1 kept in place");
  },

  async "a search shows its devices, and stops with them kept"(user) {
    await openPlan(user, [box("floor", 0, 0, 40, 30)], { range: 4 });
    await user.enter("seconds", "29");
    await user.sees("#plan-badge", "searching");
    await user.click("#plan-stop");
    await user.sees("#plan-badge", "stopped early");
    const stopped = await user.count("#plan-map .device");
    await user.click("#plan-search");
    await user.sees("#plan-badge", "searching");
    await user.click("#plan-stop");
    await user.sees("#plan-badge", "stopped early");
    assert.ok((await user.count("#plan-map .device")) <= stopped);
    const csv = String(await user.download("#plan-csv", "devices.csv"))
      .trim()
      .split("\n");
    assert.equal(csv.length - 1, await user.count("#plan-map .device"));
  },

  async "the sheet is saved and printed with what was typed last, and the project reopens"(
    user,
    { browser },
  ) {
    await openPlan(user, [ROOM], { range: 12 });
    await user.choose("preset", "sensor");
    await user.enter("range", "12");
    await user.type("title", "Hall <b>&");
    const svg = await user.download("#plan-svg", "sheet.svg");
    assert.match(String(svg), /Hall &#60;b&#62;&#38;.*1 × sensor/s);
    const png = await user.download("#plan-png", "sheet.png");
    assert.equal(Math.max(png.readUInt32BE(16), png.readUInt32BE(20)), 3000);
    writeFileSync(
      `${user.folders.files}/plan.geojson`,
      await user.download("#plan-geojson", "plan.geojson"),
    );
    assert.equal(String(await user.runCurl("plan")), String(svg));
    await user.page.evaluate(() => (window.print = () => (document.title = "printed")));
    await user.click("#plan-print");
    await user.sees("title", "printed");
    if (browser === "chromium") {
      const pdf = Buffer.from(await user.page.pdf({ preferCSSPageSize: true })).toString("latin1");
      assert.equal(pdf.match(/\/Type \/Page\b/g).length, 1);
      assertNear(/MediaBox \[0 0 (\S+) (\S+)\]/.exec(pdf).slice(1).map(Number), A4_POINTS, 1);
    }
    const project = await savedProject(user);
    await user.click("#plan-blank");
    await user.click("#show-board");
    await user.pick("project.json", JSON.stringify(project));
    await answered(user, "covered");
    assert.deepEqual(await savedProject(user), project);
  },

  async "on a phone, a finger draws a wall and drags a device, and a pinch does not"(user) {
    const { touchscreen } = user.page;
    await user.page.setViewport(PHONE);
    await openPlan(user, [ROOM, feature("placed", "Point", [5, 5])], { range: 30 });
    await user.choose("tool", "wall");
    for (const position of [
      [15, 1],
      [15, 7],
      [15, 7],
    ])
      await touchscreen.tap(...(await pixelOf(user, position)));
    await eventually(async () => assert.equal(await user.count("#plan-map .shape.wall"), 1));
    await user.click("#plan-undo");
    await user.choose("tool", "select");
    const finger = await touchscreen.touchStart(...(await pixelOf(user, [5, 5])));
    for (const x of [7, 10]) await finger.move(...(await pixelOf(user, [x, 5])));
    await finger.end();
    await answered(user, "covered");
    const [from, other] = [await pixelOf(user, [10, 5]), await pixelOf(user, [17, 2])];
    const first = await touchscreen.touchStart(...from);
    for (const pixels of [20, 40]) await first.move(from[0] - pixels, from[1]);
    const second = await touchscreen.touchStart(...other);
    await first.move(from[0] - 50, from[1]);
    for (const finger of [first, second]) await finger.end();
    await answered(user, "covered");
    const [x] = await pixelOf(user, [10, 5]);
    await eventually(async () => assertNear((await user.boxOf("#plan-map .device")).x + 12, x, 2));
    assertNear((await savedProject(user)).devices[0].x, 10, 0.2);
    await user.click("#plan-blank");
    const [map, result] = [await user.boxOf("#plan-map"), await user.boxOf("#plan-result")];
    assert.ok(map.top >= result.bottom, "a new plan brings the map into sight");
  },
};
