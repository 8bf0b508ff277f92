// Drawing a world, and taking it away.
import assert from "node:assert/strict";
import { readdirSync, rmSync } from "node:fs";
import { eventually } from "./user.js";

const SMALL = "panel=world&k=3&w=60&h=40&land=0.25&style=terrain";
const QUERY = "h=40&w=60&k=3&land=0.25&seed=1&style=terrain&roughness=0.5&layout=scattered";

async function fetched(user, path) {
  return Buffer.from(await (await fetch(user.relay.url + path)).arrayBuffer());
}

export default {
  async "a world tells of the island pointed at, and takes guardians"(user) {
    await user.visit(SMALL);
    await user.sees("#world-detail", "600 cells of land");
    const { islands, grid } = JSON.parse(await fetched(user, `islands?${QUERY}&include=islands`));
    user.size = [40, 60];
    await user.pointAt(islands[1].centre);
    await user.sees(
      "#world-readout",
      new RegExp(`, height .* Island 2: ${islands[1].cells} cell.* peak`),
    );
    await user.click("#guard-land");
    await user.sees("#board-detail", "Defending all 600 cells");
    await user.asks({
      grid: grid.map((row) => row.replace(/./g, (cell) => (cell === "#" ? "." : "#"))),
    });
  },

  async "a world has players, a climate and rivers, which only terrain offers"(user) {
    await user.startAt("panel=world&k=1&w=100&h=70&style=terrain");
    await user.enter("starts", "3");
    await user.choose("climate", "arid");
    await user.addressMatching(/starts=3&climate=arid/);
    await user.settled();
    const query = "h=70&w=100&k=1&seed=1&style=terrain&starts=3&climate=arid";
    const world = JSON.parse(await fetched(user, `islands?${query}&include=biomes,rivers`));
    await user.sees("#world-detail", `3 players is nearest to ${Math.min(...world.shares)} to`);
    await user.sees("#world-badge", `${world.rivers.length} rivers`);
    user.size = [70, 100];
    const [row, column] = world.starts[1];
    await user.pointAt([row, column]);
    await user.sees(
      "#world-readout",
      `start 2, ${world.legend[world.biomes[row][column]]}, height`,
    );
    await user.pointAt(world.rivers[0][1]);
    await user.sees("#world-readout", "river, ");
    assert.deepEqual(
      await user.runCurl("world"),
      await fetched(user, `islands?${query}&format=png`),
    );
    await user.enter("starts", "1");
    await user.sees("#world-notice", /^“Players” must be/);
    await user.choose("style", "natural");
    await user.sees("#world-headline", "1 island");
    assert.ok(!(await user.shows('[name="starts"]')));
    assert.equal(await user.count("#save-raw:disabled"), 1);
  },

  async "every download of a world is what the server gives"(user) {
    await user.startAt(SMALL);
    await user.settled();
    await user.sees("#world-headline", "3 islands");
    assert.deepEqual(await user.download("#save-png", "islands.png"), await user.runCurl("world"));
    for (const [button, name, path] of [
      ["svg", "islands.svg", `islands?${QUERY}&format=svg`],
      ["heightmap", "heightmap.png", `islands?${QUERY}&format=heightmap`],
      ["raw", "heightmap.raw", `islands?${QUERY}&format=raw`],
      ["tiled", "islands.tmj", `islands?${QUERY}&format=tiled`],
      ["tiles", "terrain.png", "terrain.png"],
      ["geojson", "islands.geojson", `islands?${QUERY}&format=geojson&include=rivers`],
      ["json", "islands.json", `islands?${QUERY}&include=islands,labels,heights,biomes,rivers`],
      ["text", "islands.txt", `islands?${QUERY}&format=text`],
    ])
      assert.deepEqual(await user.download(`#save-${button}`, name), await fetched(user, path));
  },

  async "a second download of a world does not cancel the first"(user) {
    await user.startAt(SMALL);
    await user.settled();
    user.relay.holding = /format=svg/;
    await user.click("#save-svg");
    await eventually(() => assert.equal(user.relay.held.length, 1));
    await user.download("#save-text", "islands.txt");
    user.relay.release();
    await eventually(() => assert.deepEqual(readdirSync(user.folders.downloads), ["islands.svg"]));
    rmSync(`${user.folders.downloads}/islands.svg`);
  },

  async "a value typed just before a download or guardians counts in the world"(user) {
    await user.startAt(SMALL);
    await user.settled();
    await user.type("k", "4");
    assert.deepEqual(
      await user.download("#save-text", "islands.txt"),
      await fetched(user, `islands?${QUERY.replace("k=3", "k=4")}&format=text`),
    );
    await user.type("land", "0.2");
    await user.click("#guard-land");
    await user.sees("#board-detail", "Defending all 480 cells");
  },

  async "trying a download again saves the world that is on screen by then"(user) {
    await user.startAt(SMALL);
    await user.settled();
    user.relay.holding = /format=text/;
    await user.click("#save-text");
    await eventually(() => {
      user.relay.cut(); // A browser repeats a request once if it was on a reused connection.
      return user.textOf("div.notice").then((text) => assert.match(text, /Try again/));
    });
    user.relay.release();
    await user.enter("k", "5");
    await user.sees("#world-headline", "5 islands");
    assert.deepEqual(
      await user.download("div.notice button:not(.close)", "islands.txt"),
      await fetched(user, `islands?${QUERY.replace("k=3", "k=5")}&format=text`),
    );
  },

  async "an impossible world names the rules that are folded away"(user) {
    await user.startAt(`gap=30&border=2&${SMALL.replace("k=3", "k=9")}`);
    await user.sees("#world-detail", /fit, with “Sea between” at 30 and “Sea at the rim” at 2/);
    assert.ok(await user.shows('#world [name="gap"]'));
  },

  async "a world's errors name the page's controls, and no typed text is dropped"(user) {
    await user.startAt(SMALL);
    await user.settled();
    await user.enter("seed", "12-3");
    await user.sees("#world-notice", /^“Seed” must be .*, not '12-3'/);
    assert.equal(await user.count('[name="seed"][aria-invalid="true"], #save-png:disabled'), 2);
    await user.enter("seed", "12");
    await user.enter("min_size", "2000");
    await user.sees("#world-notice", "Lower “Smallest island” or “Islands”");
    await user.choose("style", "lattice");
    await user.sees("#world-detail", "3 cells of land");
    assert.equal(await user.count("#world-notice, [aria-invalid=true]"), 0);
    await user.enter("k", "601");
    await user.sees("#world-detail", "At most 600 islands can fit");
    await user.enter("h", "");
    await user.sees("#world-notice", /^“Height” must be a whole number/);
  },
};
