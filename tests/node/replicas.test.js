// Two replicas restart in turn behind HAProxy, with the configuration that the docs give.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { root, startServer } from "./server.js";

const flags = ["--drain-delay", "1.5"];
const MOST_REQUESTS = 200_000;

async function freePort() {
  const borrower = await startServer();
  await borrower.stop();
  return borrower.port;
}

async function until(condition) {
  for (let tries = 0; !(await condition().catch(() => false)); tries++) {
    assert.ok(tries < 600, String(condition));
    await sleep(50);
  }
}

async function hasServed({ url }) {
  return /route="\/guardians",status="200"\} [1-9]/.test(
    await (await fetch(`${url}/metrics`)).text(),
  );
}

test("a rolling restart loses no request", async (t) => {
  const replicas = [await startServer({ flags }), await startServer({ flags })];
  const front = `127.0.0.1:${await freePort()}`;
  const haproxy = spawn("haproxy", ["-q", "-db", "-f", `${root}docs/deploy/haproxy.cfg`], {
    env: {
      PATH: `${process.env.PATH}:/usr/sbin`,
      FRONT: front,
      REPLICA_1: `127.0.0.1:${replicas[0].port}`,
      REPLICA_2: `127.0.0.1:${replicas[1].port}`,
    },
    stdio: "inherit",
  });
  t.after(() => Promise.all([haproxy.kill(), ...replicas.map((replica) => replica.stop())]));
  await until(async () => (await fetch(`http://${front}/ready`)).ok);

  const body = `${".".repeat(80)}\n`.repeat(80);
  const targets = ["/guardians", "/guardians?goal=fewest&time_limit=0.05"];
  const failures = [];
  let sent = 0;
  let restarted = false;
  const clients = Array.from({ length: 8 }, async (_, client) => {
    while (!restarted && sent++ < MOST_REQUESTS) {
      const outcome = await fetch(`http://${front}${targets[Number(client < 1)]}`, {
        method: "POST",
        body,
      })
        .then(async (response) => (await response.json()).guardians > 0 || response.status)
        .catch(String);
      if (outcome !== true) failures.push(outcome);
    }
  });
  try {
    for (const [i, { port, stop }] of [...replicas.entries()]) {
      await until(() => hasServed(replicas[i]));
      assert.equal(await stop(), 0);
      replicas[i] = await startServer({ port, flags });
      await until(() => hasServed(replicas[i]));
    }
  } finally {
    restarted = true;
    await Promise.all(clients);
  }
  t.diagnostic(`${sent} requests`);
  assert.ok(sent < MOST_REQUESTS, "the load ended before the restarts did");
  assert.deepEqual(failures, []);
});
