// The address bar, Back, and Copy.
import assert from "node:assert/strict";
import { holedBoard } from "./boards.js";
import { eventually } from "./user.js";

const DAMAGED = "This address is cut off or damaged";

export default {
  async "the addresses of release 1.0 keep their meaning"(user) {
    await user.visit("board=1-5-ag&panel=guardians&certificate=true&tool=G");
    await user.asks({ grid: ["....G"], goal: "most", certificate: true });
    await user.paste("panel=guardians&goal=fewest&neighbors=8");
    await user.asks({ goal: "fewest", neighbors: 8, radius: undefined });
    assert.equal((await user.request()).grid[5], "........G...###.");
    await user.paste("board=1-5-aa&panel=islands&land=0.25");
    await user.sees("#world-headline", "12 islands");
    const old = await fetch(
      `${user.relay.url}islands?k=12&h=90&w=144&seed=1&land=0.25&style=natural&format=png`,
    );
    assert.deepEqual(await user.runCurl("world"), Buffer.from(await old.arrayBuffer()));
  },

  async "the addresses, drafts and requests of release 1.1 open with their layers and rules"(user) {
    const rules = "panel=floor&goal=fewest&spacing=1.5&metres=0.5&walls=sight";
    const request = {
      goal: "fewest",
      radius: 2,
      spacing: 3,
      walls: "sight",
      effort: 2000,
      grid: ["G.#..", "....."],
      sites: ["..##.", "....."],
      targets: ["..#..", "#...."],
    };
    const weights = [
      [9, 9, 9, 9, 9],
      [9, 9, 9, 2, 9],
    ];
    await user.visit(`${rules}&plan=2-5-eJzjZGRgZmRlBAIAAKsAGA`);
    await user.asks(request);
    await user.page.evaluate(async (weights) => {
      const { createStore, set } = await import(
        new URL("playground/vendor/idb-keyval/dist/index.js", location.href)
      );
      const grid = { height: 2, width: 5, cells: Uint8Array.of(9, 1, 0, 3, 1, 5, 1, 1, 1, 1) };
      const source = { file: new File(["{}"], "a.json"), options: { cell: "1" }, read: grid };
      await set(
        "my9buixahutf",
        { ...grid, extras: { weights }, source },
        createStore("gridward", "drafts"),
      );
    }, weights);
    await user.paste(`${rules}&draft=my9buixahutf`);
    await user.asks({ ...request, weights });
    await user.paste(
      "panel=floor&goal=cover&budget=12&radius=6&metres=0.4&walls=sight&seconds=0.01&plan=sample",
    );
    await user.sees("#board-detail", "of 5,075 cells");
    assert.equal(await user.valueOf("radius"), "15");
    for (const layer of ["pin", "no-mount", "ignored"])
      assert.ok(await user.shows(`#legend-${layer}`));
    await user.paste("panel=plan&sample=office");
    await user.drop("request.json", JSON.stringify({ note: "1 cell = 0.5 m", ...request }));
    await user.asks(request);
  },

  async "an address that names only a panel is not called damaged"(user) {
    await user.begin(["..#.."]);
    for (const bare of ["panel=floor", "panel=board"]) {
      await user.paste(bare);
      await user.addressMatching(/grid=1-5/);
      assert.equal(await user.count("#address-notice"), 0);
    }
  },

  async "an address holds a small board whole, and says so when it is cut off"(user) {
    const request = { goal: "cover", budget: 1, radius: 2, sites: ["#.#.."], targets: ["..##."] };
    await user.begin(["G.#.."], request);
    const address = await user.addressMatching(/goal=cover.*grid=/);
    await user.paste("panel=guardians");
    await user.sees("#board-curl", "##.......##");
    await user.addressMatching(/grid=10-16/);
    await user.paste(address);
    await user.asks({ grid: ["G.#.."], ...request });
    const cuts = [address.slice(0, -1), address.slice(0, -6), address.slice(0, 20), "panel=fl"];
    for (const cut of [
      ...cuts,
      "panel=guardians&board=1-9-aa",
      "panel=world&k=1",
      "panel=world&style=ter",
    ]) {
      await user.paste(cut);
      await user.sees("#address-notice", DAMAGED);
    }
    await user.visit("panel=floor&draft=absent");
    await user.sees("#address-notice", "not in this browser");
    await user.sees("#board-headline", "No board");
  },

  async "a large board stays out of the address, and is still there after a reload"(user) {
    await user.begin(holedBoard(300, 300, 0.3));
    const headline = await user.textOf("#board-headline");
    assert.ok((await user.addressMatching(/draft=/)).length < 100);
    await user.page.reload();
    await user.sees("#board-headline", headline);
    await user.click("#show-world");
    assert.equal(await user.addressMatching(/style/), "panel=world&style=terrain");
  },

  async "Back goes to the last map, and then to the board"(user) {
    await user.begin(["..#.."]);
    await user.addressMatching(/grid=1-5/);
    await user.click("#show-world");
    await user.enter("k", "2");
    await user.click("#new-seed");
    await user.enter("k", "5");
    await user.sees("#world-headline", "5 islands");
    const back = () => user.page.evaluate(() => history.back());
    await back();
    await user.sees("#world-headline", "2 islands");
    await back();
    await user.sees("#world-curl", "seed=1&");
    await back();
    await user.sees("#world-headline", "9 islands");
    assert.equal(await user.valueOf("style"), "terrain");
    await back();
    await eventually(async () => assert.ok(await user.shows("#board")));
    await user.asks({ grid: ["..#.."] });
  },

  async "Copy says that it worked, and the command can be pasted"(user) {
    await user.begin(["..#.."]);
    await user.page.evaluate(() => {
      const button = document.querySelector("#board-copy");
      const note = () => (document.title += ` ${button.textContent}`);
      new MutationObserver(note).observe(button, { childList: true });
    });
    await user.click("#board-copy");
    await user.sees("title", "Copied");
    await user.click(user.field("spacing"));
    await user.press("Control+v");
    await eventually(async () =>
      assert.match(await user.valueOf("spacing"), /^curl 'http.*"\.\.#\.\."/),
    );
  },
};
