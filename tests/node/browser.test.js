// Drives the playground in headless Chromium. SCREENSHOTS names a folder to save pictures in.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { startServer } from "./server.js";

const server = await startServer();
const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ??
    execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
  ],
});
after(() => Promise.all([browser.close(), server.stop()]));

/** Any script error, policy violation or request to another host fails the test. */
async function open(t, { url = server.url, fragment = "", ...options } = {}) {
  const page = await browser.newPage(options);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "console",
    (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()),
  );
  page.on(
    "request",
    (request) => request.url().replace("blob:", "").startsWith(url) || faults.push(request.url()),
  );
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(`${url}/#${fragment}`);
  return page;
}

function shows(page, id, text) {
  return page.locator(`#${id}`, { hasText: text }).waitFor();
}

/** The middle of a cell of a board that is one row of five. */
async function middleOf(page, column) {
  await page.locator("#board").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator("#board").boundingBox();
  return [x + (width * (column + 0.5)) / 5, y + height / 2];
}

async function openRow(t, options) {
  const page = await open(t, { fragment: "board=1-5-aa", ...options });
  await shows(page, "guardians-result", "3 guardians");
  return page;
}

async function runCurl(page, panel, rest = "") {
  const command = await page.textContent(`#${panel}-curl`);
  return execFileSync("bash", ["-c", `${command.replace(" -o islands.png", "")} -s ${rest}`], {
    env: { ...process.env, no_proxy: "*" },
  });
}

test("the mouse erases, paints and pins, and the URL keeps it all", async (t) => {
  const page = await openRow(t);
  await page.mouse.move(...(await middleOf(page, 0)));
  await page.mouse.down();
  await page.mouse.move(...(await middleOf(page, 2)));
  await page.mouse.up();
  await shows(page, "guardians-curl", "###..");
  await shows(page, "guardians-result", /^1 guardian✓ proven/);
  await page.getByLabel("Paint").check();
  await page.mouse.click(...(await middleOf(page, 2)));
  await shows(page, "guardians-result", "2 guardians");
  await page.getByLabel("Pin", { exact: true }).check();
  await page.mouse.click(...(await middleOf(page, 3)));
  await page.getByLabel("Show the domino proof").check();
  assert.deepEqual(JSON.parse(await runCurl(page, "guardians")).certificate, ["##x.x"]);
  await page.waitForURL(/certificate=true/);
  await page.reload();
  await shows(page, "guardians-curl", /certificate=true.*##\.G\./s);
  await page.mouse.click(...(await middleOf(page, 4)));
  await shows(page, "guardians-error", "attack each other");
});

test("touch and the keyboard draw too", async (t) => {
  const page = await openRow(t, {
    hasTouch: true,
    isMobile: true,
    viewport: { width: 375, height: 700 },
  });
  await page.touchscreen.tap(...(await middleOf(page, 4)));
  await shows(page, "guardians-curl", "....#");
  await page.focus("#board");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Space");
  await shows(page, "guardians-curl", ".#..#");
  await shows(page, "cursor", "Row 1, column 2: removed");
});

test("a slow request is cancelled by the next, and a search says that it is unproven", async (t) => {
  const page = await open(t);
  await page.fill("#rows", "80");
  await page.fill("#columns", "80");
  await page.click("#scatter");
  await page.getByLabel("Fewest").check();
  await shows(page, "guardians-result", "not proven");
  await page.route(/neighbors=8/, () => {});
  await page.getByLabel("8, with corners").check();
  const cancelled = page.waitForEvent("requestfailed");
  await page.getByLabel("4 sides").check();
  assert.match((await cancelled).url(), /neighbors=8/);
});

function dropFile(page, text) {
  return page.evaluate((contents) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([contents], "<i>board</i>"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, text);
}

test("a dropped file is read by the server, and its error stays text", async (t) => {
  const page = await open(t);
  await dropFile(page, "1,1,0\r\n0,1,1\r\n");
  await shows(page, "guardians-curl", /\.\.#\s#\.\./);
  await dropFile(page, ".G.\n");
  await shows(page, "guardians-result", /^1 guardian/);
  await dropFile(page, "1,1\n1,<b>x\n");
  await shows(page, "guardians-error", "<i>board</i>: line 2, column 3: unknown value '<b>x'");
});

test("a dropped file's error outlasts a slow answer for the board on show", async (t) => {
  const page = await openRow(t);
  await page.route(/\/guardians/, async (route) => {
    if (!route.request().postData().includes("x")) await page.waitForTimeout(300);
    await route.continue();
  });
  await page.locator("#guardians-result").evaluate((result) => result.replaceChildren());
  await dropFile(page, "1,1\n1,x\n");
  await shows(page, "guardians-result", "3 guardians");
  await shows(page, "guardians-error", "unknown value 'x'");
});

test("islands are drawn, saved, and sent to the guardians", async (t) => {
  const page = await open(t, { fragment: "panel=islands&h=20&w=30&k=3&land=0.25" });
  await shows(page, "islands-result", "3 islands150 cells of land");
  const before = await runCurl(page, "islands");
  await page.click("#new-seed");
  const picture = await runCurl(page, "islands");
  assert.notDeepEqual(picture, before);
  const saved = {};
  for (const name of ["Text", "PNG", "Tiled map"]) {
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name }).click(),
    ]);
    saved[name] = readFileSync(await file.path());
  }
  assert.deepEqual(saved.PNG, picture);
  assert.equal(JSON.parse(saved["Tiled map"]).width, 30);
  await page.click("#guard-map");
  await shows(page, "guardians-result", "proven best");
  const swapped = String(saved.Text).replace(/./g, (symbol) => (symbol === "#" ? "." : "#"));
  assert.ok((await page.textContent("#guardians-curl")).includes(swapped));
  await page.click("#show-islands");
  await page.fill("[name=land]", "1");
  await shows(page, "islands-error", "can be reached");
  await page.getByLabel("Lattice").check();
  await page.fill("[name=k]", "151");
  await shows(page, "islands-result", "Impossibleat most 150");
});

test("it asks for the token, and never shows it", async (t) => {
  const guarded = await startServer({ env: { GRIDWARD_TOKEN: "sesame" } });
  t.after(guarded.stop);
  const page = await open(t, { url: guarded.url });
  await page.fill("#token", "sesame");
  await page.keyboard.press("Enter");
  await shows(page, "guardians-result", "proven best");
  await shows(page, "guardians-curl", "Bearer $GRIDWARD_TOKEN");
  assert.ok(!page.url().includes("sesame"));
});

for (const [device, width, height] of [
  ["desktop", 1280, 900],
  ["phone", 360, 740],
])
  for (const colorScheme of ["light", "dark"])
    test(`it fits a ${device} in ${colorScheme}`, async (t) => {
      const page = await open(t, {
        viewport: { width, height },
        colorScheme,
        fragment: "certificate=true",
      });
      for (const panel of ["guardians", "islands"]) {
        await page.click(`#show-${panel}`);
        await shows(page, `${panel}-result`, panel);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
        if (process.env.SCREENSHOTS)
          await page.screenshot({
            path: `${process.env.SCREENSHOTS}/${device}-${panel}-${colorScheme}.png`,
            fullPage: true,
          });
      }
    });
