"""Every screen of every game, as the messages that bring a page to it, caught from simulated tables."""

import gzip
import json
from functools import cache
from pathlib import Path

import msgpack
import msgspec

from sim.links import WIFI
from sim.world import World
from spitnet.games.registry import GAMES
from spitnet.protocol.wire import FrameReader
from spitnet.rules.room import Stage
from spitnet.web.site import Site
from tests.web.pages import stop_the_clock

ADDRESS = "http://127.0.0.1:1/"  # nothing is sent there
FAKE_HOST = Path(__file__).with_name("fake_host.js").read_text("utf-8")
NAMES = (
    "Mary Elizabeth Wolfeschl",
    "Christopher Robin Milne",
    "Christopher Robin Moore",
    "Christopher",
    "W" * 24,
    "欧阳锋与西门吹雪以及东方不败",
    "Mary Elizabeth",
    "Maximiliana",
)
TABLES = {
    "spit": ("spit", {"rounds": 2}),
    "slap": ("spit", {"slap": True, "handicap": "0:2.5"}),
    "speed": ("speed", {"handicap": "4:0"}),
    "pig": ("mudpig", {"players": 6, "hands": 2}),
    "full pig": ("mudpig", {"players": 3, "mode": "full"}),
}


def signature(seat, view, verdict):
    """Moments that share one look alike."""
    state = view["game"]
    if view["stage"] != "playing" or state.get("phase") in (None, "over"):
        return view["stage"].replace("playing", "between")
    mover = state.get("first") if "sides" in state else state.get("turn", 0)
    mine = [seat is not None and each == seat for each in (mover, state.get("early"))]
    more = ["hauls"] * bool(state.get("hauls")) + ["race"] * bool(
        verdict and verdict.get("rival") is not None
    )
    held = state["holdings"][seat]["hand"] if mine[0] and state["phase"] == "turn" else []
    pigs = [
        pig
        for pig in ("BP", "GP")
        if pig in held[:3] and held[3] and (pig == "BP" or state.get("colour") in (None, "G"))
    ]
    return " ".join([state["phase"], *["mine"] * mine[0], *["early"] * mine[1], *more, *pigs])


@cache
def scenes(table):
    """By name, for a player and for somebody in the line."""
    name, options = TABLES[table]
    game = GAMES[name]
    opening = game.opening(options)
    seats, found, latest = game.seats(opening), {}, {}
    world = World(game, opening, seed=3, own=[None], is_watching=True)

    def tap(machine, data):
        for body in FrameReader(len(data)).feed(data) if machine in roles else ():
            note(machine, msgpack.unpackb(body))

    def note(machine, message):
        who, known = roles[machine], latest.setdefault(machine, {})
        known[message["kind"]] = message
        if message["kind"] in ("event", "roster", "figures") and known.keys() >= {"event", "roster"}:
            event = known["event"]
            key = f"{who} {signature(known['match'].get('seat'), event['view'], event.get('verdict'))}"
            if key not in found or key.endswith(("over", "lobby")):
                found[key] = [known["welcome"], known["match"], event, known["roster"]]

    world.tap, roles = tap, {}
    for place, each in enumerate(NAMES[: seats + 2]):
        guest = world.add_guest(each, 5, WIFI, "queue")
        if place != seats:
            roles[guest] = "player" if place < seats else "onlooker"
        world.run(world.now + 150_000)
    world.run(10**8, lambda: world.room.stage is Stage.PLAYING)
    lobbies = {key: scene for key, scene in found.items() if key.endswith("lobby")}
    world.run(10**10, lambda: world.room.stage is Stage.OVER)
    world.run(world.now + 500_000)
    figures = latest[guest]["figures"]
    for who in "player", "onlooker":
        found[f"{who} over"].append(figures)
    found = json.loads(msgspec.json.encode(found | lobbies))
    welcome, match, event, roster = found["player lobby"]
    event["view"]["players"][match["seat"]]["ready"] = False
    for who in "player", "onlooker":
        welcome, match, event, roster = next(
            scene for key, scene in found.items() if key.startswith((f"{who} race", f"{who} turn"))
        )
        for stage, more in ("paused", {"paused_by": 1}), ("resuming", {}):
            view = {**event["view"], "stage": stage, **more}
            found[f"{who} {stage}"] = [
                welcome,
                match,
                {**event, "view": view, "due_in_us": 3 * 10**6},
                roster,
            ]
    # As a result is when nobody is waiting.
    welcome, match, event, roster, figures = found["player over"]
    alone = {**roster, "members": roster["members"][: seats + 1], "due_in_us": None, "can_even": seats == 2}
    return found | {"player rematch": [welcome, match, event, alone, figures]}


@cache
def document(game, language):
    site = Site(lambda: {"host": NAMES[0], "game": game})
    return gzip.decompress(site.gzipped(language))


def open_page(page, game="spit", language="en", path=""):
    """The real page, on a clock that the test moves, and with the test for its host."""
    page.route(
        f"{ADDRESS}**", lambda route: route.fulfill(body=document(game, language), content_type="text/html")
    )
    stop_the_clock(page)
    page.add_init_script(FAKE_HOST)
    page.goto(ADDRESS + path)
    return page


def sit_down(page):
    page.locator("#name").press("Enter")
    page.clock.run_for(50)
    return page


def show(page, scene, wait_ms=0):
    page.evaluate("hear", scene)
    page.clock.run_for(wait_ms)


def seated(page, table, name, language="en"):
    """At that scene, once it has settled."""
    show(sit_down(open_page(page, TABLES[table][0], language)), scenes(table)[name], 1500)
    return page


def press(page, selector):
    """With the keyboard, once the screen has settled."""
    page.clock.run_for(1300)
    page.locator(selector).first.dispatch_event("click")
    page.clock.run_for(400)


def every_screen(page, table):
    """Brings the page to each in turn, and yields its name."""
    every = scenes(table)
    yield "join"
    sit_down(page)
    yield "calling"
    for name, scene in every.items():
        show(page, [*every["onlooker lobby"], *scene], 400)
        yield name
        taps = {"player choose mine": ".heap", "player race": "button.pile", "player turn": ".slot"}
        if selector := taps.get(name):
            press(page, selector)
            yield f"{name}, tapped"
        for pig, card in ("BP", "B"), ("GP", "G"):
            if pig in name.split():
                press(page, f".slot:has([data-colour={card}] .pig)")
                yield f"{name}, {pig} lifted"
                press(page, ".choices .back")
    for name, command in [
        ("player paused", "askToResign"),
        ("player paused", "askToLeave"),
        ("player lobby", "askToWatch"),
        ("player lobby", "rules"),
        ("onlooker over", "standings"),
    ]:
        show(page, every[name])
        press(page, f"[data-command={command}]")
        yield command
        press(page, "[data-command=close]")
    for reason in "crowded", "removed":
        show(page, [*every["player lobby"], {"kind": "refusal", "reason": reason}])
        yield reason
        page.clock.run_for(2200)
    press(page, "[data-command=join]")
    show(page, [{"kind": "refusal", "reason": "code"}])
    yield "code"
