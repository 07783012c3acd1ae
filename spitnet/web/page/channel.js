// One connection to the host, which carries text: a WebSocket, or plain HTTP where that hangs or is refused.

import { table } from "./table.js";
import { micros, timeOf } from "./time.js";

// A WebSocket has this long to open before HTTP is tried beside it.
const HEAD_START_MS = 1000;
// How the host says that this page is not the one that it now serves.
const STALE_CODE = 4001, STALE_STATUS = 409;
// How long a closing connection has to post its goodbye.
const LINGER_MS = 1000;

/**
 * @typedef {object} Listener
 * @property {(send: (text: string) => void) => void} opened
 * @property {(now: number, text: string) => void} received
 * @property {(isStale: boolean) => void} closed
 */
/** @typedef {(listener: Listener) => () => void} Transport Connects, and returns what closes it. */

/** @type {Transport} */
function webSocket(listener) {
  const socket = new WebSocket(`ws://${location.host}/socket?build=${table.build}`);
  socket.onopen = () => listener.opened((text) => socket.readyState === WebSocket.OPEN && socket.send(text));
  socket.onmessage = (event) => listener.received(timeOf(event), event.data);
  socket.onclose = (event) => listener.closed(event.code === STALE_CODE);
  return () => socket.close();
}

/** @type {Transport} As transport/http_link.py describes it. */
function plainHttp(listener) {
  const life = new AbortController(), request = { method: "POST", signal: life.signal };
  /** @type {string[]} */
  const queued = [];
  let path = "", posting = Promise.resolve();

  /** @param {string} text */
  function send(text) {
    if (queued.push(text) > 1) return; // it goes with the request that is waiting its turn
    posting = posting.then(async () => {
      const response = await fetch(path, { ...request, body: queued.splice(0).join("\n") });
      if (!response.ok) life.abort();
    }).catch(() => life.abort());
  }

  async function listen() {
    const response = await fetch(`/link?build=${table.build}`, request);
    const reader = response.ok && response.body?.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = "", part; reader && !(part = await reader.read()).done;) {
      const lines = (rest + part.value).split("\n"), now = micros();
      rest = lines.pop() ?? "";
      for (const line of lines) {
        if (path) listener.received(now, line);
        else if ((path = line)) listener.opened(send);
      }
    }
    return response.status === STALE_STATUS;
  }

  listen().then(listener.closed, () => listener.closed(false));
  return () => {
    posting.then(() => life.abort());
    setTimeout(() => life.abort(), LINGER_MS);
  };
}

export class Channel {
  /** @type {Map<Transport, () => void>} Those that are being tried, or the one that opened first. */
  live = new Map();
  /** @type {((text: string) => void) | null} Once it is open. */
  send = null;
  isOpenWebSocket = false;
  canFallBack = false;

  /** @param {Omit<Listener, "opened"> & {opened: () => void}} listener @param {boolean} triesWebSocket */
  constructor(listener, triesWebSocket) {
    this.listener = listener;
    this.fallBackIn(triesWebSocket ? HEAD_START_MS : 0);
    try {
      if (triesWebSocket) this.connect(webSocket);
    } catch { // a browser's settings can forbid it
      this.fallBack();
    }
  }

  /** @param {number} waitMs */
  fallBackIn(waitMs) {
    this.canFallBack = true;
    setTimeout(() => this.fallBack(), waitMs);
  }

  fallBack() {
    if (this.canFallBack) this.connect(plainHttp);
    this.canFallBack = false;
  }

  /** @param {Transport} transport */
  connect(transport) {
    const close = transport({
      opened: (send) => {
        if (!this.live.has(transport)) return;
        this.close(transport);
        this.send = send;
        this.isOpenWebSocket = transport === webSocket;
        this.listener.opened();
      },
      received: (now, text) => this.live.has(transport) && this.listener.received(now, text),
      closed: (isStale) => {
        if (!this.live.delete(transport)) return;
        this.fallBack();
        if (isStale || !this.live.size) this.listener.closed(isStale);
        else if (transport === plainHttp) this.fallBackIn(HEAD_START_MS); // the socket may hang, with the host back
      },
    });
    this.live.set(transport, close);
  }

  /** @param {Transport} [spared] */
  close(spared) {
    this.canFallBack = false;
    for (const [transport, close] of this.live) {
      if (transport !== spared && this.live.delete(transport)) close();
    }
  }
}
