// Servers that want a token, have stopped, or do not answer.
import assert from "node:assert/strict";
import { startServer } from "../server.js";
import { eventually } from "./user.js";

const MAP = "panel=world&k=3&w=30&h=20&style=natural";

export default {
  async "a wrong token is called wrong, in any script, even for a map that was seen before"(
    user,
    { t },
  ) {
    const GRIDWARD_TOKEN = "sesame";
    const guarded = await startServer({ env: { GRIDWARD_TOKEN } });
    t.after(guarded.stop);
    user.relay.port = guarded.port;
    await user.visit(MAP);
    await user.sees("#token-label", "This server needs its token");
    await user.enter("token", GRIDWARD_TOKEN, "#token");
    await user.sees("#world-headline", "3 islands");
    assert.ok(!(await user.shows("#token-form")));
    assert.equal(String((await user.runCurl("world", { GRIDWARD_TOKEN })).subarray(1, 4)), "PNG");
    assert.doesNotMatch((await user.address()) + (await user.textOf("body")), /sesame/);
    await user.visit(MAP);
    for (const wrong of ["barley", "пароль"]) {
      await user.enter("token", wrong, "#token");
      await user.sees("#token-label", "That token is wrong");
      assert.ok(await user.shows("#token-form"));
      assert.equal(await user.textOf("#world-headline"), "Loading…");
    }
    await user.page.evaluate(async () => {
      const { fetchBlob, urlOf } = await import(
        new URL("playground/shared/service.js", location.href)
      );
      await fetchBlob(urlOf("tiles.png"), undefined, {
        signal: new AbortController().signal,
        listen() {},
      });
    });
    assert.ok(await user.shows("#token-form"), "a file that needs no token says nothing of it");
    await guarded.stop();
    await user.enter("token", GRIDWARD_TOKEN, "#token");
    await user.sees("#world-notice", "cannot be reached");
    assert.ok(!(await user.shows("#token-form")));
    await user.page.goto("about:blank");
  },

  async "a stopped server is named as such, and the request can be tried again"(user, { t }) {
    await user.begin(["....."]);
    const { port } = user.relay;
    const stopped = await startServer();
    t.after(stopped.stop);
    user.relay.port = stopped.port;
    await user.choose("goal", "fewest");
    await user.sees("#board-headline", "2 guardians");
    await stopped.stop();
    await user.choose("goal", "most");
    await user.sees("#board-notice", "The server cannot be reached");
    await user.sees("#board-headline", "No answer");
    user.relay.port = port;
    await user.click("#board-notice .close");
    await user.click("#board-result .again");
    await user.sees("#board-headline", "3 guardians");
    assert.equal(await user.count("#board-notice, .again"), 0);
  },

  async "a hung server is noticed, and the request can be tried again"(user) {
    user.relay.holding = /^\/islands/;
    await user.startAt(MAP);
    await user.sees("#world-notice", "The server has sent nothing for 5 seconds");
    user.relay.holding = undefined;
    await user.click("#world-notice button");
    await user.sees("#world-headline", "3 islands");
    assert.equal(await user.count("#world-notice"), 0);
    await eventually(() => assert.ok(user.relay.requests.some(({ hungUp }) => hungUp)));
  },
};
