// The shapes of the host's messages, as docs/protocol.md gives them, and of what a game adds to the page.
// The host leaves out any field that has its default value.

/** @import { Child, View } from "./dom.js" */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {"here" | "away" | "left" | "vacant"} [presence]
 * @property {number | null} [level]
 * @property {boolean} [ready]
 * @property {number} [wins]
 */

/**
 * @template State
 * @typedef {object} Room
 * @property {"lobby" | "playing" | "paused" | "resuming" | "over"} stage
 * @property {number} epoch
 * @property {Player[]} players
 * @property {State} game
 * @property {number | null} [paused_by]
 * @property {boolean} [small_window]
 * @property {boolean} [is_held]
 * @property {boolean} [is_party]
 * @property {"lesson" | "free" | "ending" | null} [practice]
 * @property {"seed" | "deal" | null} [fixed]
 */

/**
 * @template Move
 * @typedef {{kind: "ready" | "pause" | "resume"} | {kind: "move", move: Move}} RoomAction
 */

/**
 * @typedef {object} Member
 * @property {number} id
 * @property {"late" | "idle" | "void" | null} lapse
 * @property {number | null} rank
 * @property {string} name
 * @property {number | null} seat
 * @property {number | null} place
 * @property {{wins?: number, losses?: number, streak?: number, best_reaction_ms?: number,
 *             last_places?: number}} standing
 * @property {"here" | "away" | "left"} presence
 */

/**
 * @typedef {object} Figures
 * @property {Record<string, number | null>[]} by_seat
 * @property {number} played_us
 * @property {string[]} [resigned]
 * @property {string[]} [timed_out]
 * @property {boolean} [is_time_up]
 */

/**
 * @typedef {object} Party
 * @property {"gathering" | "playing" | "finishing" | "over"} stage
 * @property {number} left_us
 * @property {number} rate
 * @property {number} players
 * @property {"organiser" | "outage"} [stopped_by]
 * @property {Member} [me]
 * @property {number} at When it came.
 */

/**
 * @typedef {{match: string, names: string[], to_go: number[], whole: number, winner?: number, race?: number[],
 *   times_out_in_s?: number}} Progress
 * @typedef {{what: string, names: string[], value: number}} Highlight
 * @typedef {{matches?: Progress[], highlights?: Highlight[]}} Board
 */

/**
 * @typedef {{key: string, facts?: Record<string, string>}} Sentence
 * @typedef {{name: string, label: Sentence, note: Sentence, value?: Sentence, does?: string, closes?: boolean}} MenuLine
 * @typedef {{page: string, title: Sentence, lines?: MenuLine[]}} Menu
 */

/** @typedef {{steps?: number[], is_auto?: boolean}} Handicap */

/**
 * @typedef {object} Verdict
 * @property {number} seat
 * @property {number} number
 * @property {number | null} [rival]
 * @property {number | null} [margin_us]
 */

/**
 * @template View
 * @typedef {{at: number, view: View, verdict?: Verdict | null, due_in_us?: number | null}} HostEvent
 */

/**
 * @template State, Move
 * @typedef {import("./netcode.js").Replica<Room<State>, RoomAction<Move>>} RoomReplica
 */

/**
 * @template Move, Intent
 * @typedef {object} Controls
 * @property {(now: number) => void} observe Called when what the replica shows has changed.
 * @property {(now: number, intent: Intent) => Move | null} handle
 */

/** @typedef {"rules" | "standings" | "resign" | "watch" | "leave" | "levels" | "menu" | null} Overlay */

/**
 * @typedef {object} Time In microseconds.
 * @property {number} now
 * @property {(moment: number) => boolean} isBefore Also arranges to draw again at that moment.
 */

/**
 * What one frame of a table is drawn from. The players' names are cut to fit it.
 * @template State, Move, OwnControls
 * @typedef {Time & {replica: RoomReplica<State, Move>, controls: OwnControls, names: string[]}} Frame
 */

/**
 * @template State, Move, Intent
 * @template {Controls<Move, Intent>} OwnControls
 * @typedef {object} Game
 * @property {string} style The class of its table, which games that look alike can share.
 * @property {boolean} isRealTime
 * @property {(state: State, seat: number, move: Move) => State | null} apply Null if the move is refused.
 * @property {(state: State) => number[]} contenders
 * @property {(replica: RoomReplica<State, Move>) => OwnControls} controls
 * @property {(code: string, controls: OwnControls) => Intent | null} intentOf For a key, by its place.
 * @property {(opening: State | null, seat: number) => View} lesson Before joining, there is no opening.
 * @property {(opening: State) => string[]} terms The match's options, a sentence each.
 * @property {(state: State) => string} heading
 * @property {(frame: Frame<State, Move, OwnControls>) => Child[]} draw
 * @property {(before: State, after: State, seat: number) => void} animate Called after `draw` has been shown.
 * @property {(before: State, after: State, seat: number) => boolean} [launch] Called before that, for one's own move.
 * @property {(state: State) => string} length For the result: how far the match ran, in the game's own measure.
 * @property {(state: State) => string} reason Why the winner won.
 * @property {(room: Room<State>) => View} [ending] Anything more for the result.
 */

/** @typedef {Game<any, any, any, any>} AnyGame */

export {};
