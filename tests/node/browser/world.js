// Drawing a world, and taking it away.
import assert from "node:assert/strict";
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
      new RegExp(`land, height .* Island 2: ${islands[1].cells} cell.* peak`),
    );
    await user.click("#guard-land");
    await user.sees("#board-detail", "Defending all 600 cells");
    await user.asks({
      grid: grid.map((row) => row.replace(/./g, (cell) => (cell === "#" ? "." : "#"))),
    });
  },

  async "every download is the map on screen, even while the next one loads"(user) {
    await user.startAt(SMALL);
    await user.settled();
    await user.sees("#world-headline", "3 islands");
    const curled = await user.runCurl("world");
    user.relay.holding = /k=4/;
    await user.enter("k", "4");
    await eventually(() => assert.equal(user.relay.held.length, 1));
    assert.deepEqual(await user.download("#save-png", "islands.png"), curled);
    for (const [button, name, path] of [
      ["svg", "islands.svg", `islands?${QUERY}&format=svg`],
      ["heightmap", "heightmap.png", `islands?${QUERY}&format=heightmap`],
      ["tiled", "islands.tmj", `islands?${QUERY}&format=tiled`],
      ["tiles", "terrain.png", "terrain.png"],
      ["geojson", "islands.geojson", `islands?${QUERY}&format=geojson`],
      ["json", "islands.json", `islands?${QUERY}&include=islands,labels,heights`],
      ["text", "islands.txt", `islands?${QUERY}&format=text`],
    ])
      assert.deepEqual(await user.download(`#save-${button}`, name), await fetched(user, path));
    user.relay.release();
    await user.sees("#world-headline", "4 islands");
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
