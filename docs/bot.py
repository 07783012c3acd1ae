"""A complete bot for Speed. Run it as: python bot.py HOST PORT [NAME]"""

import socket
import sys
import time
from typing import Any

import msgpack

Map = dict[str, Any]
RANKS = "A23456789TJQK"
USUAL, EQUAL, WIDE, UPWARD = (-1, 1), (-1, 0, 1), (-2, -1, 0, 1, 2), (1,)


def fits(game: Map, seat: int, card: str, top: str) -> bool:
    """One rank up or down, round the ace, unless a handicap helps us or the rival."""
    steps = (game.get("handicap") or {}).get("steps", [0, 0])
    rise = (RANKS.index(card[0]) - RANKS.index(top[0]) + 6) % 13 - 6
    if steps[1 - seat] > 2:
        return rise in (USUAL if steps[1 - seat] == 2.5 and card[1] == top[1] else UPWARD)
    return rise in {0: USUAL, 1: EQUAL, 2: WIDE, 2.5: EQUAL, 3: USUAL, 4: WIDE}[steps[seat]]


def choose(view: Map, seat: int) -> Map | None:
    """The next action, if there is one. This is the part to improve."""
    game = view["game"]
    me = game["sides"][seat]
    if view["stage"] in ("lobby", "over"):
        return None if view["players"][seat].get("ready") else {"kind": "ready"}
    if view["stage"] != "playing":
        return None
    if game["phase"] in ("ready", "stuck") and not me.get("ready"):
        return {"kind": "move", "move": {"kind": "ready"}}
    for pile, card in enumerate(me["hand"] if game["phase"] == "race" else []):
        for to, side in enumerate(game["sides"]):
            top = side["centre"][-1]
            if card and fits(game, seat, card, top):
                play = {"round": game["round"], "pile": pile, "card": card, "to": to, "onto": top}
                return {"kind": "move", "move": {"kind": "play", **play}}
    return None


def main(host: str, port: str, name: str = "Bot") -> None:
    link = socket.create_connection((host, int(port)))
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    incoming = link.makefile("rb")

    def send(kind: str, **fields: Any) -> None:
        body = msgpack.packb({"kind": kind, **fields})
        link.sendall(len(body).to_bytes(4, "big") + body)

    send("hello", magic="spitnet", versions=[2], name=name, games=["speed"], role="queue")
    match = seat = epoch = None
    number = stamp = 0
    is_waiting = False  # for the verdict on our last proposal
    while length := incoming.read(4):
        message = msgpack.unpackb(incoming.read(int.from_bytes(length, "big")))
        match message["kind"]:
            case "refusal":
                sys.exit(f"refused: {message['reason']} {message.get('detail', '')}")
            case "ping":
                send("pong", sent=message["sent"])
            case "match":
                match, seat, epoch = message.get("match"), message.get("seat"), None
            case "probe":  # we act only on an event, so we can promise at once to stamp nothing earlier
                stamp = max(stamp, message["stamp"])
                send("passed", match=message["match"], epoch=message["epoch"], stamp=message["stamp"])
            case "offer":  # a record of the match, which we acknowledge unread
                print("winner:", message["winner"], flush=True)
                send("fetch", match=message["match"], offset=message["total"])
            case "event" if seat is not None:
                view, seen_at = message["view"], time.monotonic()
                if view["epoch"] != epoch:
                    epoch, stamp, is_waiting = view["epoch"], 0, False
                if (message.get("verdict") or {}).get("seat") == seat:
                    is_waiting = False
                if not is_waiting and (action := choose(view, seat)):
                    stamp = max(stamp + 1, message["at"] + round((time.monotonic() - seen_at) * 1e6))
                    number, is_waiting = number + 1, True
                    send("proposal", match=match, epoch=epoch, number=number, stamp=stamp, action=action)
            case "bye":
                break


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    main(*sys.argv[1:])
