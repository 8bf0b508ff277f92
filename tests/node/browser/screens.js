// The layout, on a phone and on a desktop.
import assert from "node:assert/strict";
import { DESKTOP, PHONE } from "./user.js";

const BUDGET = "goal=cover&budget=12&metres=0.4&radius=6&walls=sight&seconds=0.05";

async function checkScreen(user, name, { width }) {
  assert.equal(
    await user.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
    true,
  );
  assert.ok((await user.boxOf("section:not([hidden]) .view")).width > 0.6 * width);
  const clipped = (summary) => summary.scrollHeight > summary.clientHeight;
  assert.equal(await user.page.$eval("section:not([hidden]) .summary", clipped), false);
  const folder = process.env.SCREENSHOTS;
  if (folder) await user.page.screenshot({ path: `${folder}/${name}.png`, fullPage: true });
}

export default {
  async "the panels fit a desktop and a phone, in the system's colour scheme"(
    user,
    { browser, dark },
  ) {
    await user.startAt(`panel=floor&${BUDGET}&plan=sample`);
    await user.sees("#board-headline", "%");
    await user.settled();
    const background = await user.page.evaluate(
      () => getComputedStyle(document.body).backgroundColor,
    );
    assert.equal(Number(/\d+/.exec(background)[0]) < 128, dark);
    for (const panel of ["board", "world", "plan"]) {
      await user.click(`#show-${panel}`);
      await user.settled();
      for (const [device, size] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
        await user.page.setViewport(size);
        await checkScreen(user, `${browser}-${dark ? "dark" : "light"}-${device}-${panel}`, size);
      }
    }
  },

  async "on a phone the board stays put as results change, and errors are in sight"(user) {
    await user.page.setViewport(PHONE);
    await user.begin(["G...#."], { goal: "fewest" });
    await user.choose("tool", "pin");
    const places = () =>
      Promise.all(["#board-canvas", "#board-undo"].map((part) => user.boxOf(part)));
    const before = await places();
    await user.drag([0, 1]);
    await user.sees("#board-notice", "attack each other");
    assert.deepEqual(await places(), before);
    assert.ok((await user.boxOf("#board-tools")).bottom < (await user.boxOf("#board-notice")).top);
    await user.drag([0, 1]);
    await user.sees("#board-badge", "proven best");
    assert.deepEqual(await places(), before);
    await user.choose("tool", "no-mount");
    await user.drag([0, 5]);
    await user.sees("#board-notice", /“Ignore”, or use “Goal” = “Use a budget”/);
    await user.enter("seed", "x");
    await user.sees("#board-notice", "“Seed” must be");
    const { top, bottom } = await user.boxOf("#board-notice");
    assert.ok(top >= 0 && bottom <= PHONE.height);
    assert.ok((await user.boxOf("#board-canvas")).bottom < 0, "the board has scrolled away");
    assert.equal((await user.boxOf("#board-result")).top, 0, "its result has not");
  },
};
