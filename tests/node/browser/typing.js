// What is typed in a field is neither rewritten nor ignored.
import assert from "node:assert/strict";
import { readdirSync, rmSync } from "node:fs";
import { openBoard } from "./boards.js";
import { eventually, PHONE } from "./user.js";

export default {
  async "a field keeps what is being typed while a reply arrives"(user) {
    await user.begin(["."], { goal: "fewest" });
    user.relay.holding = /^\/board/;
    await user.drop("next.txt", "...\n");
    await eventually(() => assert.equal(user.relay.held.length, 1));
    await user.type("columns", "1");
    user.relay.release();
    await user.asks({ grid: ["..."] });
    await user.press("2", "Enter");
    await user.asks({ grid: openBoard(1, 12) });
  },

  async "a typed value counts once the board is touched, and Ctrl+Z in it reaches the answer"(
    user,
  ) {
    await user.page.setViewport(PHONE);
    await user.begin(openBoard(9, 9), { goal: "cover", budget: 2 });
    await user.type("budget", "3");
    await user.page.evaluate(() => scrollTo(0, 0));
    const finger = await user.page.touchscreen.touchStart(...(await user.pointOf([4, 4])));
    await finger.move(...(await user.pointOf([4, 7])));
    await finger.end();
    await user.asks({ budget: 3 });
    await user.enter("budget", "4");
    await user.asks({ budget: 4 });
    await user.press("Control+z");
    await eventually(async () => assert.equal(await user.valueOf("budget"), "3"));
    await user.asks({ budget: 3 });
  },

  async "downloads wait for a value that was typed just before, and do not cancel each other"(
    user,
  ) {
    await user.begin(openBoard(9, 9), { goal: "cover", budget: 2 });
    await user.type("budget", "3");
    assert.equal(
      String(await user.download("#board-csv", "guardians.csv")).match(/,0$/gm).length,
      3,
    );
    user.relay.holding = /=events/;
    await user.type("budget", "4");
    await user.click("#board-csv");
    await user.click("#board-picture");
    user.relay.release();
    const { downloads } = user.folders;
    const names = ["guardians.csv", "guardians.png"];
    await eventually(() => assert.deepEqual(readdirSync(downloads).sort(), names));
    for (const name of names) rmSync(`${downloads}/${name}`);
    await user.drop("next.txt", "..#\n");
    await user.asks({ grid: ["..#"] });
    await user.type("open", "#");
    assert.equal(String(await user.download("#board-drawing", "board.txt")), "##.\n");
  },
};
