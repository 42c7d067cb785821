// The line between the browser and the server: a relay that a test can slow down or break.

import { once } from "node:events";
import { connect, createServer } from "node:net";

/** The first byte of a WebSocket's text message. No HTTP request starts with it. */
const TEXT_FRAME = 0x81;

/** Relays every byte to `serverUrl` and back, so that pages, requests and sockets all take `latency` ms to return. */
export async function relay(serverUrl, latency) {
  const { hostname, port } = new URL(serverUrl);
  const [lines, sockets] = [new Set(), new Set()];
  const later = (send) => (latency ? setTimeout(send, latency / 2) : send());
  let loss;

  const listener = createServer({ noDelay: true }, (browser) => {
    const server = connect({ host: hostname, port, noDelay: true });
    lines.add(browser);
    browser.on("data", (bytes) => {
      if (/^upgrade: websocket/im.test(bytes.toString("latin1"))) sockets.add(browser);
      const lost = bytes[0] === TEXT_FRAME && sockets.has(browser) ? loss : undefined;
      if (!lost || lost.arrives) later(() => server.write(bytes));
      if (!lost) return;
      loss = undefined;
      browser.destroy();
      lost.done();
    });
    server.on("data", (bytes) => later(() => browser.write(bytes)));
    // An error is followed by a close, which is all that the other end needs to hear.
    browser.on("error", () => {}).on("close", () => later(() => server.end()));
    server.on("error", () => {}).on("close", () => later(() => browser.end()));
    browser.on("close", () => [lines, sockets].forEach((open) => open.delete(browser)));
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${listener.address().port}`,
    /** Drops every WebSocket that is open now. */
    dropSockets: () => sockets.forEach((socket) => socket.destroy()),
    /** Drops a WebSocket as it sends its next message. If that `arrives`, only the answer is lost. */
    loseNextMessage: ({ arrives = false } = {}) => new Promise((done) => (loss = { arrives, done })),
    close() {
      listener.close();
      lines.forEach((line) => line.destroy());
    },
  };
}
