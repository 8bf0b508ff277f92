// openapi.yaml against the code's own tables, and against a live server.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { parse } from "yaml";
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
    ...(node.type === "object" && { additionalProperties: false }),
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

function summarise({ type, minimum, maximum, minLength, maxLength, enum: choices }) {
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

for (const operation of operations) {
  const route = `${operation.method} ${operation.path}`;
  test(`${route} has the code's parameters`, () => {
    const inQuery = (operation.parameters ?? []).filter((parameter) => parameter.in === "query");
    const described = Object.fromEntries(
      inQuery.map(({ name, schema }) => [name, summarise(schema)]),
    );
    assert.deepEqual(described, tables.routes[route]);
    const body = operation.requestBody?.content["application/json"]?.schema;
    if (!body) return;
    const { grid, weights, answer, ...members } = (body.anyOf?.[0] ?? body).properties;
    assert.ok(grid && (weights ?? answer));
    assert.deepEqual(
      Object.fromEntries(
        Object.entries(members).map(([name, schema]) => [name, summarise(schema)]),
      ),
      described,
    );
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

test("a Tiled map fits its schema", async () => {
  const map = await (await fetch(`${server.url}/islands?h=4&w=5&k=2&format=tiled`)).json();
  assertValid(resolve(raw.components.schemas.TiledMap), map);
});

test("the server serves this very file", async () => {
  assert.equal(await (await fetch(`${server.url}/openapi.yaml`)).text(), source);
});

test("the generated client calls both routes", async () => {
  assert.deepEqual(await guardAnIsland(server.url), { land: 9, guardians: 5 });
});

test("promtool accepts the metrics", async () => {
  const input = await (await fetch(`${server.url}/metrics`)).text();
  assert.match(input, /^gridward_requests_total\{route="\/guardians",status="200"\} [1-9]/m);
  execFileSync("promtool", ["check", "metrics"], { input });
});
