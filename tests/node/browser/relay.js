// A proxy on loopback, between the browser and a real server. It serves the page under a prefix, as
// a deployment may, and lets a test see the requests and hold them up.
import { once } from "node:events";
import { createServer, request } from "node:http";

const PREFIX = "/tools/grid";

export async function startRelay(port) {
  const relay = {
    /** The server's port. */
    port,
    /** Each request so far: its `path`, and whether the browser has `hungUp` on it. */
    requests: [],
    /** Requests whose path matches get no reply until `release`. */
    holding: undefined,
    held: [],
    release() {
      relay.holding = undefined;
      for (const pass of relay.held.splice(0)) pass();
    },
  };

  function forward(incoming, outgoing, path) {
    const { method, headers } = incoming;
    const onward = request({
      host: "127.0.0.1",
      port: relay.port,
      method,
      path,
      headers,
      agent: false,
    });
    onward.on("response", (reply) => {
      reply.on("error", () => outgoing.destroy());
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers));
    });
    onward.on("error", () => outgoing.destroy());
    outgoing.on("close", () => onward.destroy());
    incoming.pipe(onward);
  }

  const listener = createServer((incoming, outgoing) => {
    if (!incoming.url.startsWith(PREFIX)) return outgoing.writeHead(404).end();
    const seen = { path: incoming.url.slice(PREFIX.length), hungUp: false };
    relay.requests.push(seen);
    outgoing.on("close", () => (seen.hungUp = !outgoing.writableEnded));
    const pass = () => seen.hungUp || forward(incoming, outgoing, seen.path);
    if (relay.holding?.test(seen.path)) relay.held.push(pass);
    else pass();
  });
  listener.keepAliveTimeout = 0; // Closing an idle connection would race with its next request.
  await once(listener.listen(0, "127.0.0.1"), "listening");
  relay.url = `http://127.0.0.1:${listener.address().port}${PREFIX}/`;
  /** Breaks every connection, as an outage does. */
  relay.cut = () => listener.closeAllConnections();
  relay.stop = () => listener.close().closeAllConnections();
  return relay;
}
