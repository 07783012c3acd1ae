// Feeds the page's own Seat the steps that a Python seat took, and prints what it showed and sent after each.

import { Seat } from "../../spitnet/web/page/seat.js";

const { name, sessions, endings, words } = await new Response(Deno.stdin.readable).json();
// A game's screen asks these of the browser as it is imported. Nothing here draws.
globalThis.location = { pathname: "/" };
globalThis.matchMedia = () => null;
globalThis.document = {
  getElementById: () => ({ textContent: JSON.stringify({ language: "en", words: { en: words } }) }),
};
const { game } = await import(`../../spitnet/games/${name}/page/game.js`);

function replay({ number, steps }) {
  let seat;
  return steps.flatMap((step) => {
    if (!step) seat = null; // a new match
    if (!step) return [];
    const { now, event, probe, action, intent, send } = step;
    if (event && !seat) seat = new Seat(game, number, now, event);
    else if (event) seat.receive(now, event);
    else if (probe) seat.replica.probe(probe);
    else if (action) seat.propose(now, action);
    else if (intent) seat.handle(now, intent);
    const { shown, race, dueAt } = seat.replica;
    return { shown, raceAt: race?.at ?? null, dueAt, sent: send ? seat.replica.outgoing(now) : [] };
  });
}

const textOf = (child) => child?.children?.map(textOf).join("") ?? (child || "");
const explain = (room) => [game.reason(room.game), textOf(game.ending?.(room))];

console.log(JSON.stringify({ sessions: sessions.map(replay), endings: endings.map(explain) }));
