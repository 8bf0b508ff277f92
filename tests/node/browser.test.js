// Drives the playground in headless Chromium and Firefox, side by side, against real servers. One
// browser has the dark colour scheme, which DARK names. SCREENSHOTS names a folder for pictures.
// BROWSERS and ONLY, a pattern for titles, run a part of it.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";
import addresses from "./browser/addresses.js";
import { LAUNCHERS } from "./browser/browsers.js";
import failures from "./browser/failures.js";
import files from "./browser/files.js";
import keeping from "./browser/keeping.js";
import painting from "./browser/painting.js";
import plans from "./browser/plans.js";
import { startRelay } from "./browser/relay.js";
import screens from "./browser/screens.js";
import solving from "./browser/solving.js";
import surveys from "./browser/surveys.js";
import typing from "./browser/typing.js";
import { DESKTOP, User } from "./browser/user.js";
import world from "./browser/world.js";
import { root, startServer } from "./server.js";

const SCENARIOS = {
  ...plans,
  ...surveys,
  ...painting,
  ...solving,
  ...files,
  ...world,
  ...typing,
  ...addresses,
  ...keeping,
  ...failures,
  ...screens,
};

/** A script's error fails a test, and so does a request that the content security policy stops. */
async function watchedPage(browser, faults) {
  const page = await browser.newPage();
  page.on("pageerror", (error) => faults.push(error.message));
  await page.evaluateOnNewDocument(() =>
    addEventListener("securitypolicyviolation", (event) => {
      throw new Error(`the policy stopped ${event.blockedURI}`);
    }),
  );
  return page;
}

function makeFolders(t) {
  const scratch = mkdtempSync(`${tmpdir()}/gridward-browser-`);
  t.after(() => rmSync(scratch, { recursive: true }));
  const folders = { files: `${scratch}/files`, downloads: `${scratch}/downloads` };
  for (const folder of Object.values(folders)) mkdirSync(folder);
  return folders;
}

async function runScenarios(t, name) {
  const dark = name === (process.env.DARK ?? "firefox");
  const folders = makeFolders(t);
  const server = await startServer({ flags: ["--workers", "2"] });
  t.after(server.stop);
  const browser = await LAUNCHERS[name](folders.downloads, dark);
  t.after(() => browser.close());
  const faults = [];
  const page = await watchedPage(browser, faults);
  const relay = await startRelay(server.port);
  t.after(relay.stop);
  for (const [title, scenario] of Object.entries(SCENARIOS).filter(([title]) =>
    title.match(process.env.ONLY ?? ""),
  ))
    await t.test(title, async (t) => {
      Object.assign(relay, { port: server.port, requests: [], holding: undefined, held: [] });
      await page.setViewport(DESKTOP);
      try {
        await scenario(new User(page, relay, folders), { t, browser: name, dark });
        assert.deepEqual(faults.splice(0), []);
      } catch (error) {
        await page.goto("about:blank"); // The next scenario then loads the page afresh.
        throw error;
      }
    });
}

test("the playground", { concurrency: true }, (t) =>
  Promise.all(
    (process.env.BROWSERS?.split(",") ?? Object.keys(LAUNCHERS)).map((name) =>
      t.test(name, { concurrency: 1 }, (t) => runScenarios(t, name)),
    ),
  ),
);

test("the vendored libraries are their pinned packages, unchanged, with their licences", () => {
  const { devDependencies } = JSON.parse(readFileSync(`${root}tests/node/package.json`));
  const vendor = `${root}server/web/vendor/`;
  const files = readdirSync(vendor, { recursive: true }).filter((path) =>
    statSync(vendor + path).isFile(),
  );
  assert.ok(files.length > 0);
  for (const path of files.filter((path) => !path.endsWith("/BUNDLED.txt"))) {
    const [, name, file] = /^((?:@[^/]+\/)?[^/]+)\/(.*)$/.exec(path);
    const theirs = `${root}tests/node/node_modules/${name}`;
    const licence = readdirSync(theirs).find((other) => /^LICEN[CS]E/.test(other));
    assert.equal(JSON.parse(readFileSync(`${theirs}/package.json`)).version, devDependencies[name]);
    assert.ok(files.includes(`${name}/LICENSE.txt`));
    assert.deepEqual(
      readFileSync(vendor + path),
      readFileSync(`${theirs}/${file === "LICENSE.txt" ? licence : file}`),
    );
  }
});
