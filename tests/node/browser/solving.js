// Placements: what the page says of them, how it shades them, and how a search is steered.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { HARD, holedBoard, openBoard, withPins } from "./boards.js";
import { eventually } from "./user.js";

async function countShown(user) {
  return Number.parseInt((await user.textOf("#board-headline")).replace(",", ""), 10);
}

export default {
  async "the shaded cells are the ones that the server counts, under every rule"(user) {
    const grid = holedBoard(24, 30, 0.25);
    await user.begin(grid);
    const rules = [
      { walls: "sight", radius: 7.3 },
      { walls: "sight", radius: 5, shape: "square" },
      { walls: "walk", radius: 4.5 },
      { walls: "walk", radius: 3, neighbors: 8 },
      { radius: 4, shape: "diamond" },
      { radius: 5 },
    ];
    for (const rule of rules) {
      const request = { goal: "cover", budget: 4, effort: 5, ...rule };
      await user.drop("rule.json", JSON.stringify({ grid, ...request }));
      await user.asks(request);
      await user.settled();
      const { targets, defended } = JSON.parse(await user.runCurl("board"));
      assert.equal(await user.textOf("#legend-undefended"), `${targets - defended} undefended`);
    }
  },

  async "limits are stated in the page's own units, and the contest's rule is named"(user) {
    await user.begin(["G..#....", "...#...."], { goal: "fewest" });
    await user.sees("#contest-rule", /contest's rule.*Black King/);
    await user.enter("radius", "1,5");
    await user.asks({ radius: 1.5 });
    assert.equal(await user.textOf("#contest-rule"), "");
    await user.enter("seed", "-1");
    await user.sees(
      "#board-notice",
      "“Seed” must be a whole number from 0 up, with at most 15 digits",
    );
    await user.enter("seed", "1");
    await user.enter("seconds", "99");
    await user.sees(
      "#board-notice",
      /^“Search for” must be at most 30 seconds, the server's timeout\./,
    );
  },

  async "the best placement outlasts a new time, a reload and an outage"(user) {
    const { grid, ...members } = HARD;
    await user.begin(grid, { ...members, effort: 30 });
    const saved = async (button, name) => String(await user.download(button, name));
    async function startsFromBest(action) {
      const best = (await saved("#board-csv", "guardians.csv")).trim().split("\n").slice(1);
      user.relay.holding = /=events/;
      await action();
      await eventually(() => assert.equal(user.relay.held.length, 1));
      const { start } = JSON.parse(await saved("#board-request", "request.json"));
      assert.deepEqual(
        start.map((position) => `${position},0`),
        best,
      );
      user.relay.release();
    }
    await startsFromBest(() => user.enter("seconds", "0.001"));
    await startsFromBest(() => user.click("#board-search"));
    await startsFromBest(() => user.page.reload());
    await user.enter("seconds", "29");
    await user.sees("#board-badge", "searching");
    user.relay.cut();
    await user.sees("#board-badge", "stopped early");
    await startsFromBest(() => user.click("#board-notice button"));
    await user.click("#board-stop");
  },

  async "a search shows its progress, stops with its placement kept, and goes on from it"(user) {
    await user.begin(["."]);
    await user.drop("hard.json", JSON.stringify({ ...HARD, effort: 29_000 }));
    await user.sees("#board-badge", "searching");
    await user.sees("#board-detail", /That takes at least \d+/);
    await user.click("#board-stop");
    await user.sees("#board-badge", "stopped early");
    await user.sees("#board-detail", "varies from run to run");
    await eventually(() =>
      assert.ok(user.relay.requests.findLast(({ path }) => /=events/.test(path)).hungUp),
    );
    const kept = await countShown(user);
    const csv = String(await user.download("#board-csv", "guardians.csv"))
      .trim()
      .split("\n");
    const { start } = JSON.parse(await user.download("#board-request", "request.json"));
    assert.equal(start.length, kept);
    assert.deepEqual(csv, ["row,column,pinned", ...start.map((position) => `${position},0`)]);
    user.relay.holding = /=events/;
    await user.click("#board-search");
    assert.deepEqual(
      JSON.parse(await user.download("#board-request", "request.json")).start,
      start,
    );
    user.relay.release();
    await user.sees("#board-badge", "searching");
    assert.ok((await countShown(user)) <= kept);
    await user.click("#board-stop");
  },

  async "an unproven answer says why, and is the same on every run"(user) {
    const { grid, ...members } = HARD;
    await user.begin(grid, { ...members, effort: 30 });
    await user.sees("#board-badge", "not proven");
    await user.sees("#board-detail", "The search ended before a proof");
    const csv = await user.download("#board-csv", "guardians.csv");
    await user.pick("request.json", await user.download("#board-request", "request.json"));
    await user.sees("#file-name", "request.json");
    await user.settled();
    assert.deepEqual(await user.download("#board-csv", "guardians.csv"), csv);
    const body = readFileSync(`${user.folders.files}/request.json`);
    const reply = await fetch(`${user.relay.url}guardians?format=csv`, { method: "POST", body });
    assert.equal(await reply.text(), String(csv));
    assert.equal(JSON.parse(await user.runCurl("board")).guardians, await countShown(user));
  },

  async "the proof is drawn, and its text allows for pins"(user) {
    await user.begin(openBoard(2, 4), { certificate: true });
    await user.sees("#board-badge", "proven best");
    assert.ok((await user.pixelsOf("domino")) > 1000);
    assert.doesNotMatch(await user.textOf("#proof"), /pin/);
    await user.choose("tool", "pin");
    await user.drag([0, 1]);
    await user.sees("#proof", "So with these pins, no more can fit");
    assert.equal(JSON.parse(await user.runCurl("board")).certificate[0].slice(0, 3), "x.x");
  },

  async "pins that clash are marked, on a board that was saved with them"(user) {
    const grid = withPins(openBoard(120, 120), [9, 9], [9, 10], [99, 99]);
    await user.begin(grid);
    await user.sees("#board-notice", "attack each other");
    assert.ok((await user.pixelsOf("fault")) > 100);
    await user.pick("board.txt", await user.download("#board-drawing", "board.txt"));
    await user.sees("#file-name", "board.txt");
    await user.settled();
    assert.deepEqual(JSON.parse(await user.download("#board-request", "request.json")).grid, grid);
    await user.pointAt([9, 9]);
    await user.sees("#board-readout", "pin, named in the error");
  },

  async "a slow request is cancelled by the next"(user) {
    await user.begin(openBoard(3, 3));
    user.relay.holding = /=events/;
    await user.choose("goal", "fewest");
    await eventually(() => assert.equal(user.relay.held.length, 1));
    const slow = user.relay.requests.at(-1);
    user.relay.holding = undefined;
    await user.choose("neighbors", "8");
    await user.sees("#board-headline", /^1 guardian/);
    await eventually(() => assert.ok(slow.hungUp));
  },
};
