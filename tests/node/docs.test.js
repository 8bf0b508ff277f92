// Runs every `console` block of the manual, and compares what it prints.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { parseAllDocuments } from "yaml";
import { root, startServer } from "./server.js";

const pages = [
  "README.md",
  ...readdirSync(`${root}docs`)
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const server = await startServer();
after(server.stop);

function read(page) {
  return readFileSync(root + page, "utf8");
}

/** A command starts with "$ ", and goes on over lines that end in a backslash or a pipe. */
function examplesIn(page) {
  return [...read(page).matchAll(/```console\n(.*?)```/gs)]
    .flatMap(([, block]) => block.split(/^\$ /m).slice(1))
    .map((example) => /^((?:.*[\\|]\n)*.*)\n([\s\S]*)$/.exec(example).slice(1));
}

for (const page of pages) {
  test(`${page} is true`, (t) => {
    const cwd = mkdtempSync(join(tmpdir(), "gridward-"));
    t.after(() => rmSync(cwd, { recursive: true }));
    symlinkSync(`${root}docs`, join(cwd, "docs"));
    const env = { ...process.env, PATH: `${root}build:${process.env.PATH}`, no_proxy: "*" };
    for (const [command, expected] of examplesIn(page)) {
      const script = `exec 2>&1; ${command.replaceAll("localhost:8080", `127.0.0.1:${server.port}`)}\ntrue`;
      assert.equal(
        execFileSync("bash", ["-c", script], { cwd, env, encoding: "utf8" }),
        expected,
        command,
      );
    }
    for (const [, link] of read(page).matchAll(/\]\((?!https?:)([^)#]+)/g))
      assert.ok(existsSync(join(root, dirname(page), link)), link);
  });
}

test("the README is short, and it and the API page have examples", () => {
  assert.ok(read("README.md").split("\n").length < 150);
  assert.ok(examplesIn("README.md").length >= 2 && examplesIn("docs/api.md").length >= 2);
});

test("the operations page names every setting and metric", async () => {
  const help = execFileSync(`${root}build/gridward`, ["serve", "--help"], { encoding: "utf8" });
  const metrics = await (await fetch(`${server.url}/metrics`)).text();
  const names = [
    ...help.matchAll(/^ {2}(--[a-z-]+)/gm),
    ...metrics.matchAll(/^# TYPE gridward_(\w+)/gm),
  ];
  assert.ok(names.length > 20);
  for (const [, name] of names) assert.ok(read("docs/operations.md").includes(`\`${name}\``), name);
});

test("the deployment files set only variables that exist", () => {
  const help = execFileSync(`${root}build/gridward`, ["--help"], { encoding: "utf8" });
  for (const file of ["docs/deploy/compose.yaml", "docs/deploy/kubernetes.yaml"]) {
    for (const document of parseAllDocuments(read(file))) assert.deepEqual(document.errors, []);
    for (const name of read(file).match(/GRIDWARD_\w+/g)) assert.ok(help.includes(name), name);
  }
});

test("no page is over 220 lines", () => {
  for (const page of pages) assert.ok(read(page).trimEnd().split("\n").length <= 220, page);
});
