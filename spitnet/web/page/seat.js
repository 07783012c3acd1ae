// One seat: its replica, under the rules of the room (as rules/room.py), and its controls. It has no I/O.

import { Replica } from "./netcode.js";

/** @import { AnyGame, HostEvent, Room, RoomAction, RoomReplica } from "./types.js" */

/** The seat number of somebody who has none. */
export const ONLOOKER = -1;

/** @param {Room<unknown>} room */
export const isInMatch = (room) => room.stage !== "lobby" && room.stage !== "over";

/** @param {Room<unknown>} room */
export const canPause = (room) => isInMatch(room) && room.paused_by == null && room.practice !== "ending";

/** The absent seats that the match can't go on without. @param {AnyGame} game @param {Room<unknown>} room */
export function awaited(game, room) {
  return [...room.players.keys()].filter((seat) => {
    const presence = room.players[seat].presence ?? "here";
    if (presence === "away") return game.isRealTime || game.contenders(room.game).includes(seat);
    return presence !== "here";
  });
}

/** A copy of a list with one item changed. @template T @param {T[]} list @param {number} index @param {T} item */
export const withItem = (list, index, item) => list.map((old, each) => each === index ? item : old);

/**
 * @param {AnyGame} game @param {Room<unknown>} room @param {number} seat @param {RoomAction<unknown>} action
 * @returns {Room<unknown> | null}
 */
function apply(game, room, seat, action) {
  switch (action.kind) {
    case "move": {
      const state = room.stage === "playing" ? game.apply(room.game, seat, action.move) : null;
      return state && { ...room, game: state };
    }
    case "ready":
      if (isInMatch(room) || room.players[seat].ready) return null;
      return { ...room, players: withItem(room.players, seat, { ...room.players[seat], ready: true }) };
    case "pause":
      return canPause(room) ? { ...room, stage: "paused", paused_by: seat, small_window: false } : null;
    case "resume":
      if (room.stage !== "paused" || room.is_held || awaited(game, room).length) return null;
      return { ...room, stage: "resuming", paused_by: null, epoch: room.epoch + 1 };
  }
}

export class Seat {
  /** @param {AnyGame} game @param {number} number @param {number} now @param {HostEvent<Room<unknown>>} first */
  constructor(game, number, now, first) {
    this.game = game;
    /** @type {RoomReplica<unknown, unknown>} */
    this.replica = new Replica(
      {
        apply: (room, seat, action) => apply(game, room, seat, action),
        outlivesEpoch: (room, seat, action) => action.kind === "pause" && room.paused_by === seat,
      },
      number,
      now,
      first,
    );
    this.isOnlooker = number === ONLOOKER;
    this.controls = game.controls(this.replica);
    this.controls.observe(now);
  }

  /** @param {number} now @param {HostEvent<Room<unknown>>} event */
  receive(now, event) {
    this.replica.reconcile(now, event);
    this.controls.observe(now);
  }

  /** @param {number} now @param {RoomAction<unknown>} action */
  propose(now, action) {
    if (this.isOnlooker) return;
    this.replica.propose(now, action);
    this.controls.observe(now);
  }

  /** One of the game's own intents. @param {number} now @param {unknown} intent */
  handle(now, intent) {
    const move = this.replica.shown.stage === "playing" && !this.isOnlooker ? this.controls.handle(now, intent) : null;
    if (move) this.propose(now, { kind: "move", move });
  }
}
