// Three short sounds, made on the spot, so that there is no file to fetch.

import { browserMemory } from "./memory.js";

// The pitches of each, in hertz, one after another.
const TUNES = { spit: [660, 990], lost: [300, 200], turn: [520, 660, 780] };
const NOTE_S = 0.07;

/** @type {AudioContext | null} */
let audio = null;

export const isMuted = () => Boolean(browserMemory.get("muted"));

export function toggleMute() {
  browserMemory.set("muted", isMuted() ? "" : "yes");
}

/** A browser lets a page make sound only after a tap, and a phone stops it again on locking. */
export function allowSound() {
  if (isMuted() || !globalThis.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** @param {keyof TUNES} name */
export function play(name) {
  const context = audio;
  if (context?.state !== "running" || isMuted()) return;
  TUNES[name].forEach((frequency, index) => {
    const start = context.currentTime + index * NOTE_S;
    const note = new OscillatorNode(context, { type: "triangle", frequency }), loudness = new GainNode(context);
    loudness.gain.setValueAtTime(0.2, start);
    loudness.gain.exponentialRampToValueAtTime(0.001, start + 2 * NOTE_S);
    note.connect(loudness).connect(context.destination);
    note.start(start);
    note.stop(start + 2 * NOTE_S);
  });
}
