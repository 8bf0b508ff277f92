// Painting with the mouse, the keyboard and fingers, and getting work back.
import assert from "node:assert/strict";
import { openBoard, withPins } from "./boards.js";
import { eventually, PHONE } from "./user.js";

const DRAWING = ["#....", ".G.#.", "#...#"];

/** How many cells lie between two points of the window, by the readout. */
async function columnsBetween(user, [x, y], pixels) {
  const columnAt = async (across) => {
    await user.page.mouse.move(across, y);
    return Number(/column (\d+)/.exec(await user.textOf("#board-readout"))?.[1]);
  };
  return (await columnAt(x + pixels)) - (await columnAt(x));
}

export default {
  async "every tool paints its layer, with a brush, a line and a rectangle"(user) {
    await user.begin(openBoard(4, 6), { goal: "cover", budget: 2 });
    await user.drag([0, 0], [0, 1]);
    await user.click("#board-fit");
    await user.choose("tool", "wall");
    await user.drag([0, 0], [0, 2], [1, 2]);
    await user.asks({ grid: ["###...", "..#...", "......", "......"] });
    await user.choose("stroke", "line");
    await user.drag([1, 5], [3, 5], [3, 3]);
    await user.choose("stroke", "rectangle");
    await user.choose("tool", "no-mount");
    await user.drag([3, 1], [2, 0]);
    await user.choose("tool", "ignore");
    await user.drag([0, 2], [1, 4]);
    await user.choose("tool", "floor");
    await user.drag([0, 0]);
    await user.choose("tool", "pin");
    await user.drag([3, 0]);
    await user.asks({
      grid: [".##...", "..#..#", "....#.", "G..#.."],
      sites: [".##...", "..#..#", "##..#.", "##.#.."],
      targets: [".####.", "..####", "....#.", "...#.."],
    });
    await user.sees("#board-readout", "Row 4, column 1: pin, no mounting");
    await user.drag([3, 0]);
    await user.sees("#board-curl", '"...#.."\n  ],\n  "sites"');
  },

  async "whatever replaces a drawing can be undone and redone"(user) {
    await user.begin(DRAWING);
    await user.enter("rows", "1");
    await user.enter("columns", "2");
    await user.asks({ grid: ["#."] });
    await user.enter("rows", "4");
    await user.enter("columns", "5");
    const grid = [...DRAWING, "....."];
    await user.asks({ grid });
    await user.click("#scatter");
    await user.click("#fill");
    await user.asks({ grid: openBoard(4, 5) });
    await user.press("Control+z", "Control+z");
    await user.asks({ grid });
    await user.press("Control+Shift+z");
    await user.click("#board-redo");
    await user.asks({ grid: openBoard(4, 5) });
    await user.press("Control+z", "Control+z");
    await user.click("#show-world");
    await user.click("#guard-land");
    await user.sees("#board-curl", /First save request.json.*@request.json/s);
    await user.click("#board-undo");
    await user.asks({ grid, goal: "most" });
  },

  async "sizes that the board once had never make it too large"(user) {
    await user.begin(DRAWING);
    await user.enter("rows", "3000");
    await user.enter("rows", "1");
    await user.enter("columns", "3000");
    await user.enter("columns", "5");
    await user.enter("rows", "3");
    await user.asks({ grid: DRAWING });
    assert.equal(await user.count("#size-notice"), 0);
  },

  async "a tap sets or removes one pin, though it slips or lands on the pin's edge"(user) {
    const grid = openBoard(200, 200).with(0, "#".repeat(200));
    await user.begin(grid);
    await user.choose("tool", "pin");
    const saved = async () =>
      String(await user.download("#board-drawing", "board.txt"))
        .trim()
        .split("\n");
    const [x, y] = await user.pointOf([100, 100]);
    const tap = await user.page.touchscreen.touchStart(x, y);
    await tap.move(x + 3, y + 4);
    await tap.end();
    assert.equal(String(await saved()).match(/G/g).length, 1);
    await user.page.mouse.click(x + 5, y);
    await user.page.focus("#board-canvas");
    await user.press("PageUp", " ", " ");
    assert.deepEqual(await saved(), grid, "a wall takes no pin, and so stays a wall");
  },

  async "a large board zooms, pans, shows its pins, and is crossed by the keyboard"(user) {
    await user.begin(withPins(openBoard(1000, 1000), [500, 500]));
    await user.sees("#board-headline", "500,000 guardians");
    assert.ok((await user.pixelsOf("pin")) > 30, "the pin is larger than its cell");
    const middle = await user.pointOf([500, 500]);
    const fitted = await columnsBetween(user, middle, 100);
    await user.page.mouse.move(...middle);
    for (let turn = 0; turn < 5; turn++) await user.page.mouse.wheel({ deltaY: -300 });
    await eventually(async () => assert.ok((await columnsBetween(user, middle, 100)) < fitted / 8));
    await user.page.focus("#board-canvas");
    await user.press("End", "PageDown", "Shift+ArrowLeft", "ArrowUp");
    await user.sees("#board-readout", "Row 999, column 990");
    assert.equal(await user.pixelsOf("pin"), 0, "the view follows the cursor");
    await user.press("0");
    await user.drag([500, 500], [500, 700]);
    await user.pointAt([500, 500]);
    await user.sees("#board-readout", /column (29|30)\d:/);
  },

  async "the keyboard paints cells and lines"(user) {
    await user.begin(openBoard(2, 5));
    await user.choose("tool", "wall");
    await user.page.focus("#board-canvas");
    await user.press("Home", "PageUp", "ArrowRight", " ");
    await user.sees("#board-readout", "Row 1, column 2: wall");
    await user.choose("stroke", "line");
    await user.page.focus("#board-canvas");
    await user.press("Home", "PageDown", " ", "End", "Escape", " ", "ArrowLeft", " ");
    await user.asks({ grid: [".#...", "...##"] });
    await user.press("Home", " ", "PageUp");
    await user.page.focus(`${user.field("tool")}:checked`);
    await user.press("ArrowRight");
    await user.page.focus("#board-canvas");
    await user.press("End", "PageDown", " ", " ");
    await user.asks({ grid: [".#...", "...#."] });
  },

  async "one finger paints only with a tool, and two fingers never do"(user) {
    const { touchscreen } = user.page;
    await user.page.setViewport(PHONE);
    const grid = openBoard(20, 20);
    await user.begin(grid);
    const swipe = await touchscreen.touchStart(...(await user.pointOf([15, 10])));
    await swipe.move(...(await user.pointOf([5, 10])));
    await swipe.end();
    await user.click("#board-fit");
    await user.choose("tool", "wall");
    const { x, y } = await user.boxOf("#board-undo");
    for (const canvasFirst of [true, false]) {
      const points = [await user.pointOf([2, 2]), [x + 9, y + 9]];
      const fingers = [];
      for (const point of canvasFirst ? points : points.toReversed())
        fingers.push(await touchscreen.touchStart(...point));
      await fingers[canvasFirst ? 0 : 1].move(...(await user.pointOf([2, 12])));
      for (const finger of fingers) await finger.end();
      await user.click("#board-fit");
    }
    const first = await touchscreen.touchStart(...(await user.pointOf([10, 9])));
    await first.move(...(await user.pointOf([10, 8])));
    const second = await touchscreen.touchStart(...(await user.pointOf([10, 12])));
    await first.move(...(await user.pointOf([10, 2])));
    await second.move(...(await user.pointOf([10, 18])));
    await second.end();
    await first.move(...(await user.pointOf([11, 2])));
    await first.end();
    // Four times larger about column 10, so the cell under this tap is in column 11.
    await touchscreen.tap(...(await user.pointOf([11, 14])));
    await user.asks({ grid: grid.with(10, "...........#........") });
  },
};
