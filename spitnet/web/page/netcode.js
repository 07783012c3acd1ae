// A seat's clock and replica. These follow netcode/clock.py and netcode/replica.py, which explain them, and
// the tests hold the two to the same answers. All times are whole microseconds.

/** @import { HostEvent, Verdict } from "./types.js" */

export class Clock {
  offset = 0;
  floor = 0;

  /** @param {number} now @param {number} commitTime */
  rebase(now, commitTime) {
    this.offset = commitTime - now;
  }

  /** @param {number} now */
  read(now) {
    return now + this.offset;
  }

  /** @param {number} now */
  stamp(now) {
    return this.floor = Math.max(this.read(now), this.floor + 1);
  }

  /** @param {number} stamp */
  promise(stamp) {
    this.floor = Math.max(this.floor, stamp);
  }
}

/**
 * @template State, Action
 * @typedef {object} Rules
 * @property {(state: State, seat: number, action: Action) => State | null} apply
 * @property {(predicted: State, seat: number, action: Action) => boolean} outlivesEpoch
 */

/** @template {{epoch: number}} State @template Action */
export class Replica {
  clock = new Clock();
  /** @type {Map<number, Action>} */
  pending = new Map();
  /** @type {{at: number, verdict: Verdict, action: Action | null} | null} */
  race = null;
  /** @type {number | null} */
  dueAt = null;
  number = 0;
  /** @type {number[]} */
  probes = [];
  /** @type {object[]} */
  outbox = [];

  /** @param {Rules<State, Action>} rules @param {number} seat @param {number} now @param {HostEvent<State>} first */
  constructor(rules, seat, now, first) {
    this.rules = rules;
    this.seat = seat;
    this.confirmed = first.view;
    this.shown = first.view;
    this.reconcile(now, first);
  }

  /** @param {number} now When the tap was made. @param {Action} action */
  propose(now, action) {
    const number = ++this.number, epoch = this.confirmed.epoch;
    this.pending.set(number, action);
    this.outbox.push({ kind: "proposal", epoch, number, stamp: this.clock.stamp(now), action });
    this.shown = this.predict(this.shown, action);
  }

  /** @param {number} now When the event arrived. @param {HostEvent<State>} event */
  reconcile(now, event) {
    const carriedOver = event.view.epoch === this.confirmed.epoch ? [] : this.startEpoch();
    this.clock.rebase(now, event.at);
    this.confirmed = event.view;
    this.dueAt = event.due_in_us == null ? null : now + event.due_in_us;
    const verdict = event.verdict;
    if (verdict) {
      const isMine = verdict.seat === this.seat;
      const action = isMine ? this.pending.get(verdict.number) ?? null : null;
      if (isMine) this.pending.delete(verdict.number);
      if (verdict.rival != null) this.race = { at: now, verdict, action };
    }
    this.shown = [...this.pending.values()].reduce((view, each) => this.predict(view, each), this.confirmed);
    for (const action of carriedOver) this.propose(now, action);
  }

  /** Voids whatever is in flight, and returns the action, if any, that is to be proposed again. */
  startEpoch() {
    const kept = [...this.pending.values()].filter((each) => this.rules.outlivesEpoch(this.shown, this.seat, each));
    this.clock = new Clock();
    this.pending = new Map();
    this.race = null;
    this.probes = [];
    this.outbox = [];
    return kept.slice(-1);
  }

  /** @param {State} view @param {Action} action */
  predict(view, action) {
    return this.rules.apply(view, this.seat, action) ?? view;
  }

  /** @param {{epoch: number, stamp: number}} probe */
  probe(probe) {
    if (probe.epoch === this.confirmed.epoch) this.probes.push(probe.stamp);
  }

  /** @param {number} now */
  outgoing(now) {
    const sending = this.outbox.splice(0);
    while (this.probes.length && this.probes[0] <= this.clock.read(now)) {
      const [stamp] = this.probes.splice(0, 1);
      this.clock.promise(stamp);
      sending.push({ kind: "passed", epoch: this.confirmed.epoch, stamp });
    }
    return sending;
  }

  /** When the next probe can be answered. */
  deadline() {
    return this.probes.length ? this.probes[0] - this.clock.offset : null;
  }
}
