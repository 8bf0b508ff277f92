// Opening what a planner has: scans, CAD layers, a robot's map and heights.
import assert from "node:assert/strict";
import {
  answered,
  assertNear,
  box,
  clickAt,
  coordinatesOf,
  draw,
  feature,
  savedProject,
  startBlank,
} from "./planner.js";
import { eventually } from "./user.js";

/** 500 x 300 pixels, with a building of 400 x 200 that has one inner wall. */
const DRAWING = `<svg xmlns="http://www.w3.org/2000/svg" width="500" height="300">
  <path d="M50 50H450V250H50ZM250 50V200" fill="none" stroke="#000" stroke-width="4"/></svg>`;

async function drawingAs(user, type) {
  const url = await user.page.evaluate(
    async (svg, type) => {
      const image = Object.assign(new Image(), {
        src: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })),
      });
      await image.decode();
      const canvas = Object.assign(document.createElement("canvas"), { width: 500, height: 300 });
      canvas.getContext("2d").drawImage(image, 0, 0);
      return canvas.toDataURL(type, 1);
    },
    DRAWING,
    type,
  );
  return Buffer.from(url.split(",")[1], "base64");
}

/** A room of 100 x 60 free pixels, inside a wall. */
function robotMap() {
  const shadeAt = (x, y) => (Math.min(x, y, 103 - x, 63 - y) < 2 ? 0 : 254);
  const pixels = Uint8Array.from({ length: 104 * 64 }, (_, i) =>
    shadeAt(i % 104, Math.floor(i / 104)),
  );
  return Buffer.concat([Buffer.from("P5\n104 64\n255\n"), pixels]);
}

async function areaShown(user) {
  await answered(user, "covered");
  return Number(/Floor of ([\d.]+) m²/.exec(await user.textOf("#plan-detail"))[1]);
}

export default {
  async "a scan is scaled by two clicks, traced, covered, and kept with its picture"(user) {
    await startBlank(user);
    await user.pick("scan.jpg", await drawingAs(user, "image/webp"));
    await user.sees("#plan-headline", "Set the scale");
    await clickAt(user, [1, 0.5], [9, 0.5]);
    await user.type("length", "20000");
    await user.sees("#length-preview", /then 2[45],\d{3}/);
    await user.choose("unit", "mm");
    await user.click("#length-form button");
    assertNear(await areaShown(user), 200, 16);
    const project = await savedProject(user);
    assertNear(project.picture.resolution, 0.05, 0.0005);
    const inner = coordinatesOf(project, "wall")
      .flat()
      .filter(([x, y]) => Math.abs(x - 12.5) < 0.3 && Math.abs(y - 5) < 0.4);
    assert.ok(inner.length > 0, "the inner wall is traced to its end");
    assert.match(String(await user.download("#plan-svg", "sheet.svg")), /<image/);
    const address = await user.addressMatching(/draft=/);
    await user.click("#plan-blank");
    await user.addressMatching(new RegExp(`^(?!${address}$)`));
    await user.paste(address);
    await user.sees("#plan-name", "scan.jpg");
    assert.deepEqual((await savedProject(user)).picture, project.picture);
    await user.click("#plan-blank");
    await user.drop("project.json", JSON.stringify(project));
    assertNear(await areaShown(user), 200, 16);
    assert.equal(await user.count("#plan-map image"), 1);
  },

  async "a robot's map takes its scale from its YAML, whichever is opened first"(user) {
    const yaml =
      "image: map.pgm\nresolution: 0.1\norigin: [-3, 4, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";
    await startBlank(user);
    await user.drop("map.pgm", robotMap());
    await user.sees("#plan-headline", "Set the scale");
    await user.drop("map.yaml", yaml);
    assertNear(await areaShown(user), 60, 5);
    await user.click("#plan-blank");
    await user.drop("map.yaml", yaml);
    await user.sees("#reading-notice", "Now open that too");
    await user.drop("map.pgm", robotMap());
    assertNear(await areaShown(user), 60, 5);
    await user.pick("map.pgm", robotMap(), "other.pgm");
    await user.sees("#reading-notice", "'other.pgm' would be a second picture");
  },

  async "a drawing from CAD is asked for its layers and units, and one in degrees is not"(user) {
    const ring = box("floor", 0, 0, 8000, 5000).geometry.coordinates[0];
    const features = [feature(undefined, "LineString", ring, { Layer: "A-WALL" })];
    await startBlank(user);
    await user.drop("cad.geojson", JSON.stringify({ type: "FeatureCollection", features }));
    await user.sees("#reading-notice", /“Layers”.*A-WALL/);
    await user.enter("layers", "*WALL:brick");
    await user.sees("#reading-notice", "“Units of the file”");
    await user.choose("units", "mm");
    assertNear(await areaShown(user), 40, 3);
    await user.enter("title", "A");
    await user.type("layers", "*WALL:glass");
    const { features: reread, values } = await savedProject(user);
    assert.ok(reread.some(({ properties }) => properties.material === "glass"));
    assert.equal(values.title, "A", "another reading keeps the settings");
    await draw(user, "device", [4000, 2000]);
    assert.ok(!(await user.shows("#reading-form")), "and is not offered over edits");
    const open = [
      feature("wall", "LineString", [
        [3, 0],
        [8, 0],
        [8, 5],
        [0, 5],
        [0, 0],
        [1, 0],
      ]),
      feature("wall", "LineString", [
        [4, 0],
        [4, 5],
      ]),
    ];
    await user.drop(
      "open.geojson",
      JSON.stringify({ type: "FeatureCollection", units: "m", features: open }),
    );
    await user.sees("#reading-notice", "20 m² behind gaps");
    await user.enter("close", "3");
    await eventually(async () => assertNear(await areaShown(user), 36.5, 1));
    assert.ok(!(await user.shows("#reading-notice")));
    await user.drop("site.geojson", JSON.stringify(box("floor", 10, 60, 10.0002, 60.0001)));
    await user.sees("#plan-name", "site.geojson");
    assertNear(await areaShown(user), 124, 5);
    const { width, height } = await user.boxOf("#plan-map .shape.floor");
    assertNear(width / height, 1, 0.02);
  },

  async "heights are shown as ground, and get masts"(user) {
    const rows = Array.from({ length: 30 }, () =>
      Array.from({ length: 40 }, (_, x) => 200 - 10 * Math.abs(x - 20)).join(" "),
    );
    await startBlank(user);
    await user.drop(
      "ridge.txt",
      `ncols 40\nnrows 30\nxllcorner 500000\nyllcorner 4000000\ncellsize 50\n${rows.join("\n")}\n`,
    );
    await answered(user, "masts?, (100|99[.\\d]*)% covered");
    await eventually(async () => assert.equal(await user.count("#plan-map image"), 1));
    assert.ok(await user.shows(user.field("height")));
  },
};
