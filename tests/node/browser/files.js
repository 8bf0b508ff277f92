// Opening pictures, boards and requests, and downloading them.
import assert from "node:assert/strict";
import { eventually } from "./user.js";

/** 8 x 4 pixels: white, with a grey third column. */
const GREY_WALL = `P2\n8 4\n255\n${"255 255 150 255 255 255 255 255\n".repeat(4)}`;

export default {
  async "a picture is read again as its options change, but never over painting"(user) {
    await user.begin(["."]);
    await user.pick("plan.pgm", GREY_WALL);
    await user.asks({ grid: Array(4).fill("..#.....") });
    await user.enter("cell", "2");
    await user.asks({ grid: [".#..", ".#.."] });
    user.relay.holding = /threshold/;
    await user.enter("threshold", "0.5");
    await user.choose("goal", "fewest");
    user.relay.release();
    await user.asks({ grid: ["....", "...."], goal: "fewest" });
    user.size = [2, 4];
    await user.choose("tool", "pin");
    await user.drag([1, 3]);
    await user.asks({ grid: ["....", "...G"] });
    assert.ok(!(await user.shows("#file-form")));
    assert.match(String(await user.download("#board-csv", "guardians.csv")), /^1,3,1$/m);
    const picture = await user.download("#board-picture", "guardians.png");
    assert.deepEqual([picture.readUInt32BE(16), picture.readUInt32BE(20)], [160, 80]);
    const blank = await user.page.evaluate(() =>
      Object.assign(document.createElement("canvas"), { width: 160 }).toDataURL(),
    );
    await user.drop("large.png", Buffer.from(blank.split(",")[1], "base64"));
    await eventually(async () => assert.equal(await user.valueOf("columns"), "80"));
  },

  async "a request opens with every setting and layer, and is saved the same"(user) {
    const request = {
      goal: "fewest",
      radius: 3.333333,
      spacing: 2,
      walls: "sight",
      shape: "diamond",
      neighbors: 8,
      effort: 40,
      seed: 7,
      weights: [
        [9, 9, 9, 9, 9],
        [9, 9, 9, 2, 9],
      ],
      grid: ["G.#..", "....."],
      sites: ["..##.", "....."],
      targets: ["..#..", "#...."],
    };
    await user.begin(request.grid, request);
    assert.equal(await user.valueOf("radius"), "3.333333");
    await user.sees("#board-detail", "Total weight 11");
    await user.sees("#extras-names", "weights");
    assert.deepEqual(JSON.parse(await user.download("#board-request", "request.json")), request);
    await user.click("#drop-extras");
    await user.asks({ weights: undefined });
    await user.drop(
      "numbers.json",
      JSON.stringify({ grid: [[1, 1, 0]], pins: [[0, 1]], sites: "0 1 0\n" }),
    );
    await user.asks({ grid: [".G#"], sites: ["#.#"], goal: "most" });
    await user.drop("reply.json", await user.runCurl("board"));
    await user.asks({ grid: ["..#"], sites: undefined });
  },

  async "floor characters belong to one file, and never hide a pin"(user) {
    await user.begin(["."]);
    await user.drop("letters.txt", "oox\nxoo\n");
    await user.sees("#file-notice", /^letters.txt: .*“Floor characters”/);
    await user.enter("open", "z");
    await user.sees("#board-headline", "No floor");
    await user.enter("open", "o");
    await user.asks({ grid: ["..#", "#.."] });
    await user.drop("next.txt", ".G.\n");
    await user.asks({ grid: [".G."] });
    await user.sees("#board-headline", /^1 guardian/);
    assert.equal(await user.valueOf("open"), "");
    await user.drop("maze.txt", "+-+\n| |\n+ +\n");
    await user.sees("#file-name", "maze.txt");
    await user.enter("open", " ");
    await user.asks({ grid: ["###", "#.#", "#.#"] });
  },

  async "a file's error stays text, and outlasts the answer for the board on show"(user) {
    await user.begin(["..."]);
    user.relay.holding = /=events/;
    await user.choose("goal", "fewest");
    await user.drop("<i>board", "1,1\n1,<b>seed\n");
    await user.sees("#file-notice", "<i>board: Line 2, column 3: unknown value '<b>seed'");
    user.relay.release();
    await user.sees("#board-headline", /^1 guardian/);
    assert.ok(await user.shows("#file-notice"));
  },
};
