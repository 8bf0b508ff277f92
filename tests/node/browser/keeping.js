// Drafts and reloads: no painting is lost, and no address changes its meaning.
import assert from "node:assert/strict";
import { holedBoard } from "./boards.js";
import { answered, box, draw, openPlan } from "./planner.js";
import { eventually } from "./user.js";

/** Too irregular to fit in an address. Its top row is floor. */
function largeBoard(side) {
  return holedBoard(side, side, 0.3).with(0, ".".repeat(side));
}

async function topRow(user) {
  await user.sees("#board-headline", "guardians");
  return String(await user.download("#board-drawing", "board.txt")).slice(0, 4);
}

async function paintFirstCells(user, count) {
  await user.choose("tool", "wall");
  await user.page.focus("#board-canvas");
  await user.press("PageUp", "Home", ...Array(count).fill([" ", "ArrowRight"]).flat());
}

function storedDraft(user) {
  return user.page.evaluate(async () => {
    const { fetchStored } = await import(new URL("playground/shared/drafts.js", location.href));
    return fetchStored(new URLSearchParams(location.hash).get("draft"));
  });
}

export default {
  async "a saved address shows the same after more painting, other files and many drafts"(user) {
    await user.begin(largeBoard(150));
    const unpainted = await user.addressMatching(/draft=/);
    await paintFirstCells(user, 1);
    const painted = await user.addressMatching(new RegExp(`^(?!${unpainted}$)`));
    for (let address = painted, stroke = 0; stroke < 21; stroke++) {
      await user.press(" ", "ArrowRight");
      address = await user.addressMatching(new RegExp(`^(?!${address}$)`));
    }
    await user.drop("other.txt", largeBoard(160).join("\n"));
    await eventually(async () => assert.equal(await user.valueOf("rows"), "160"));
    await user.visit(painted);
    assert.equal(await topRow(user), "#...");
    await user.paste(unpainted);
    await eventually(async () => assert.equal(await topRow(user), "...."));
  },

  async "a stroke outlasts a reload in the same instant, and one on another panel"(user) {
    await user.begin(largeBoard(300));
    await user.addressMatching(/draft=/);
    await paintFirstCells(user, 1);
    await user.page.evaluate(() => {
      window.isOld = true;
      document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: " " }));
      location.reload();
    });
    await eventually(async () => assert.ok(await user.page.evaluate(() => !window.isOld)));
    assert.equal(await topRow(user), "##..");
    await user.click("#show-world");
    await user.page.reload();
    await user.sees("#world-headline", "islands");
    await user.click("#show-board");
    assert.equal(await topRow(user), "##..");
  },

  async "a later visit with no address finds each panel's last work"(user) {
    await openPlan(user, [box("floor", 0, 0, 7, 3)], { range: 9 });
    await draw(user, "device", [1, 1]);
    await eventually(async () => assert.match(await storedDraft(user), /"kept":true/));
    await user.paste("panel=guardians&board=1-3-d");
    await user.addressMatching(/grid=1-3/);
    await user.paste("panel=world&k=2&w=30&h=20&style=natural");
    // A new tab has none of this one's notes.
    await user.page.evaluate(() => (Storage.prototype.setItem = () => sessionStorage.clear()));
    await user.visit();
    await user.sees("#plan-detail", "1 kept in place");
    await user.click("#show-board");
    await user.asks({ grid: [".#."] });
    await user.click("#show-world");
    await user.sees("#world-headline", "2 islands");
  },

  async "a browser that stores no more says so, until there is room again"(user) {
    await openPlan(user, [box("floor", 0, 0, 7, 3)], { range: 9 });
    await user.page.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      window.makeRoom = () => Object.assign(IDBObjectStore.prototype, { put });
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await draw(user, "device", [1, 1]);
    await user.sees("#draft-notice", "download it before you leave");
    const address = await user.address();
    await answered(user, "^2 devices");
    await user.page.evaluate(() => void window.makeRoom());
    await user.click("#plan-undo");
    await user.addressMatching(new RegExp(`^(?!${address}$)`));
    assert.equal(await user.count("#draft-notice"), 0);
  },
};
