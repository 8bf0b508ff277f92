// openapi.yaml against the code's own tables, and against a live server.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { parse, parseDocument, visit } from "yaml";
import { guardAnIsland } from "./generated/client.js";
import { root, startServer } from "./server.js";

const source = readFileSync(`${root}openapi.yaml`, "utf8");
const raw = parse(source);
const tables = JSON.parse(execFileSync(`${root}build/tables`));
const ajv = new Ajv({ strict: false, validateFormats: false });
const server = await startServer();
after(server.stop);

/** Inlines references, and closes objects so that an undescribed member fails too. */
function resolve(node) {
  if (Array.isArray(node)) return node.map(resolve);
  if (typeof node !== "object" || node === null) return node;
  if (node.$ref)
    return resolve(
      node.$ref
        .split("/")
        .slice(1)
        .reduce((at, key) => at[key], raw),
    );
  const entries = Object.entries(node).map(([key, value]) => [key, resolve(value)]);
  return {
    ...(node.type === "object" && !node.unevaluatedProperties && { additionalProperties: false }),
    ...Object.fromEntries(entries),
  };
}

const operations = Object.entries(resolve(raw.paths)).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({
    path,
    method: method.toUpperCase(),
    ...operation,
  })),
);

function assertValid(schema, value) {
  assert.ok(ajv.validate(schema, value), `${JSON.stringify(value)}: ${ajv.errorsText()}`);
}

function summarise({ type, minimum, maximum, minLength, maxLength, enum: choices, items }) {
  if (items) return summarise(items);
  if (choices) return { choices: choices.map(String) };
  return type === "boolean"
    ? { type }
    : { type, least: minimum ?? minLength, most: maximum ?? maxLength };
}

test("the routes, codes and version are the code's", () => {
  assert.deepEqual(
    operations.map(({ method, path }) => `${method} ${path}`).sort(),
    Object.keys(tables.routes).sort(),
  );
  assert.deepEqual(raw.components.schemas.Problem.properties.code.enum, tables.codes);
  assert.equal(raw.info.version, tables.version);
});

test("there are no more aliases than the 50 that SnakeYAML loads", () => {
  let aliases = 0;
  visit(parseDocument(source), { Alias: () => void aliases++ });
  assert.ok(aliases > 0 && aliases <= 50, `${aliases} aliases`);
});

for (const operation of operations) {
  const route = `${operation.method} ${operation.path}`;
  test(`${route} has the code's parameters`, () => {
    const inQuery = (operation.parameters ?? []).filter((parameter) => parameter.in === "query");
    const described = Object.fromEntries(
      inQuery.map(({ name, schema }) => [name, summarise(schema)]),
    );
    const { parameters, layers } = tables.routes[route];
    assert.deepEqual(described, parameters);
    if (!layers.length) return;
    const { content } = operation.requestBody;
    const members = content["application/json"].schema.anyOf[0].properties;
    const parts = content["multipart/form-data"].schema.properties;
    const [body, inputs] = operation.path.startsWith("/coverage")
      ? ["plan", ["type", "features"]]
      : ["board", ["grid", ...layers]];
    assert.deepEqual(Object.keys(parts), [body, ...layers]);
    assert.deepEqual(Object.keys(members).sort(), [...inputs, ...Object.keys(parameters)].sort());
    for (const name of Object.keys(parameters)) {
      assert.deepEqual(summarise(members[name].anyOf[0]), parameters[name], name);
      assertValid(members[name], null);
    }
  });
  for (const name of exampleNames(operation))
    test(`${route} replays ${name}`, async () => {
      for (const accept of acceptsOf(operation)) await replay(operation, name, accept);
    });
}

/** Examples of one name, in parameters, body and replies, are one exchange. */
function exampleNames({ parameters = [], requestBody }) {
  const holders = [...parameters, ...Object.values(requestBody?.content ?? {})];
  const names = new Set(holders.flatMap(({ examples = {} }) => Object.keys(examples)));
  return names.size ? names : ["its plain request"];
}

function acceptsOf({ responses }) {
  return Object.keys(responses[200].content);
}

function requestFor({ path, method, parameters = [], requestBody }, name, accept) {
  const query = new URLSearchParams();
  for (const { name: parameter, examples, in: place } of parameters) {
    if (examples?.[name] && place === "path")
      path = path.replace(`{${parameter}}`, examples[name].value);
    else if (examples?.[name]) query.set(parameter, examples[name].value);
  }
  const [type, media] =
    Object.entries(requestBody?.content ?? {}).find(([, { examples }]) => examples?.[name]) ?? [];
  const value = media?.examples[name].value;
  if (media) assertValid(media.schema, value);
  const body = type === "application/json" ? JSON.stringify(value) : value;
  return new Request(`${server.url}${path}?${query}`, {
    method,
    body,
    headers: { accept, "content-type": type ?? "" },
  });
}

async function replay(operation, name, accept) {
  const response = await fetch(requestFor(operation, name, accept));
  const type = response.headers.get("content-type").split(";")[0];
  const described = operation.responses[response.status];
  const media = described?.content[type];
  assert.ok(media, `${response.status} ${type} is not described`);
  const body = type.endsWith("json") ? await response.json() : await response.text();
  assertValid(media.schema, body);
  for (const header of [...Object.keys(described.headers ?? {}), "X-Request-Id"])
    assert.ok(response.headers.has(header), header);
  for (const [status, { content = {} }] of Object.entries(operation.responses)) {
    const example = (
      content[accept] ??
      (accept === "application/json" && content["application/problem+json"])
    )?.examples?.[name];
    if (example) assert.deepEqual([response.status, body], [Number(status), example.value]);
  }
  if (accept === acceptsOf(operation)[0] && !media.examples?.[name])
    assert.equal(response.status, 200);
}

for (const [schema, query] of [
  ["TiledMap", "format=tiled"],
  ["TiledMap", "format=tiled&style=terrain"],
  ["Outlines", "format=geojson"],
  ["Outlines", "format=geojson&style=terrain&starts=2&include=rivers"],
  ["Map", "style=terrain&starts=2&include=islands,labels,heights,biomes,rivers,starts"],
])
  test(`a map with ${query} fits its schema`, async () => {
    const map = await (await fetch(`${server.url}/islands?h=64&w=65&k=2&${query}`)).json();
    assertValid(resolve(raw.components.schemas[schema]), map);
  });

function post(path, body) {
  return fetch(server.url + path, { method: "POST", body: JSON.stringify(body) });
}

test("every member that may be null is then left out", async () => {
  const room = JSON.parse('{"type": "Polygon", "coordinates": [[[0, 0], [6, 0], [6, 4], [0, 4]]]}');
  for (const [path, given] of [
    ["/coverage", { ...room, units: "m", range: 9, effort: 5 }],
    ["/coverage/plan", { ...room, units: "m" }],
    ["/board", { grid: ["."] }],
    ["/guardians", { grid: ["."] }],
    ["/guardians/check", { grid: ["."], answer: ["G"] }],
  ]) {
    const { parameters, layers } = tables.routes[`POST ${path}`];
    const nulls = [...Object.keys(parameters), ...layers].map((name) => [name, null]);
    const replies = [
      await post(path, given),
      await post(path, { ...Object.fromEntries(nulls), ...given }),
    ];
    assert.equal(replies[0].status, 200);
    assert.equal(await replies[1].text(), await replies[0].text());
  }
});

test("maxLength counts characters, for the server too", async () => {
  for (const [name, { maxLength }] of [
    ["open", raw.components.schemas.Open],
    ["note", raw.components.schemas.Note],
  ])
    for (const length of [maxLength, maxLength + 1]) {
      const reply = await post("/guardians", {
        grid: ["🌊"],
        [name]: "🌊".repeat(length),
        ...(name === "note" && { open: "🌊" }),
      });
      assert.equal(reply.status, length > maxLength ? 400 : 200, name);
    }
});

test("the stated defaults may be sent with any style", async () => {
  const { parameters } = operations.find(({ path }) => path === "/islands");
  const defaults = parameters
    .filter(({ schema }) => "default" in schema)
    .map(({ name, schema }) => [name, schema.default]);
  for (const style of ["natural", "lattice", "terrain"]) {
    const query = new URLSearchParams({ ...Object.fromEntries(defaults), h: 9, w: 9, k: 1, style });
    assert.equal((await fetch(`${server.url}/islands?${query}`)).status, 200, style);
  }
});

test("the server serves this very file", async () => {
  assert.equal(await (await fetch(`${server.url}/openapi.yaml`)).text(), source);
});

test("the generated client calls both routes", async () => {
  assert.deepEqual(await guardAnIsland(server.url), { land: 9, guardians: 1, positions: [[1, 1]] });
  const client = readFileSync(`${root}tests/node/client.ts`, "utf8");
  assert.ok(readFileSync(`${root}docs/api.md`, "utf8").includes(client), "the manual shows it");
});

test("promtool accepts the metrics", async () => {
  const input = await (await fetch(`${server.url}/metrics`)).text();
  assert.match(input, /^gridward_requests_total\{route="\/guardians",status="200"\} [1-9]/m);
  execFileSync("promtool", ["check", "metrics"], { input });
});
