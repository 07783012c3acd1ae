// The link to the host: dialling, the handshake, and noticing when it has silently died.

import { Channel } from "./channel.js";
import { isBoard } from "./table.js";

const CUT_AFTER_MS = 2000;
// The first call is quick to give up, and the next is patient, to tell a slow link from a dead one.
const HANDSHAKE_MS = [3000, 10000];
const REDIAL_MS = 400;

/** @typedef {{kind: string} & Record<string, any>} Message */

/**
 * @typedef {object} Listener
 * @property {() => object | null} hello The hello's own fields, or null if no link is wanted.
 * @property {(now: number, message: Message) => void} received
 * @property {() => void} changed The link has come up or gone down.
 */

export class Link {
  /** @type {Channel | null} */
  channel = null;
  isWelcome = false;
  askedAt = 0;
  heardAt = 0;
  cutAt = 0;
  dialAt = 0;
  unanswered = 0;
  /** The last call's WebSocket opened, and then carried nothing. */
  wasSocketMute = false;
  /** @type {number | null} The last answer's round trip, if that was too long to play on. */
  slowMs = null;

  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
    setInterval(() => this.keepTime(), 100);
  }

  /** A locked phone's socket can die with no `close` event, so silence is what counts. */
  keepTime() {
    if (this.channel && performance.now() > this.cutAt) this.hangUp(0);
    // A hidden tab doesn't call, or it would take the seat from the tab that is being looked at.
    if (!this.channel && (isBoard || !document.hidden) && performance.now() >= this.dialAt) this.dial();
  }

  dial() {
    const hello = this.listener.hello();
    if (!hello) return;
    const isPatient = this.unanswered++ % 2;
    this.cutAt = performance.now() + HANDSHAKE_MS[isPatient];
    this.channel = new Channel({
      opened: () => {
        this.askedAt = performance.now();
        if (!isPatient) this.cutAt = this.askedAt + CUT_AFTER_MS;
        this.send({ kind: "hello", magic: "spitnet", versions: [2], ...hello });
      },
      received: (now, text) => this.received(now, JSON.parse(text)),
      closed: (isStale) => {
        if (isStale) this.listener.received(0, { kind: "refusal", reason: "version" });
        this.hangUp();
      },
    }, !this.wasSocketMute);
  }

  /** @param {number} now @param {Message} message */
  received(now, message) {
    this.heardAt = performance.now();
    if (!this.isWelcome) {
      const tookMs = this.heardAt - this.askedAt;
      this.slowMs = tookMs >= CUT_AFTER_MS ? tookMs : null;
      this.unanswered = 0;
      this.askedAt = this.heardAt;
      this.isWelcome = message.kind === "welcome";
    }
    this.cutAt = this.heardAt + (this.isWelcome ? CUT_AFTER_MS : HANDSHAKE_MS[1]);
    if (message.kind === "ping") this.send({ kind: "pong", sent: message.sent });
    this.listener.received(now, message);
  }

  /** @param {object} message */
  send(message) {
    this.channel?.send?.(JSON.stringify(message));
  }

  /** @param {number} pauseMs Before the next call. */
  hangUp(pauseMs = REDIAL_MS) {
    if (!this.channel) return;
    this.wasSocketMute = this.unanswered > 0 && this.channel.isOpenWebSocket;
    this.channel.close();
    this.channel = null;
    this.isWelcome = false;
    this.dialAt = performance.now() + pauseMs;
    this.listener.changed();
  }

  dialNow() {
    this.dialAt = 0;
    this.keepTime();
  }
}
