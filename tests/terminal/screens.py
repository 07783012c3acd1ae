"""Every screen of a match, reached by playing."""

from msgspec.structs import replace

from sim import faults, world
from spitnet.app.table_menu import TableMenu
from spitnet.app.tutorial import TUTORIAL
from spitnet.games.mudpig.game import MUD_PIG
from spitnet.games.racing.state import Phase
from spitnet.games.speed.game import SPEED
from spitnet.games.spit.game import SPIT
from spitnet.games.spit.lessons import position
from spitnet.player.keymap import ESCAPE, SPACE
from spitnet.player.view_model import Invitation, Overlay
from spitnet.rules.game import Review
from spitnet.rules.handicap import Handicap
from spitnet.terminal import coach
from spitnet.terminal.canvas import Canvas
from spitnet.transport.address import Address
from tests.games import test_slap as slap
from tests.games.test_mudpig_controls import match_of, type_in
from tests.host.party import Party
from tests.host.room import Roomful
from tests.support import Match, dealt

INVITATIONS = tuple(Invitation(host, f"http://{host}:7748") for host in ("192.168.1.5", "172.17.0.1"))
CAUSES = tuple(
    f"unreached.{cause}" for cause in ("network", "guest_wifi", "vpn", "firewall", "address", "local_network")
)
LONGEST = Address("2001:db8:1111:2222:3333:4444:5555:6666", 17748, "ABCDEF")


def spit_screens(look):
    match = Match(dealt("race"), start=False)
    yield "lobby", match.guest.canvas(look)
    for player in match.players:
        player.press(SPACE)
    match.wait(1500)
    yield "countdown", match.host.canvas(look)
    match.wait(2000)
    match.guest.press_after(27_000, "a")
    match.host.press("a")
    yield "predicted", match.host.canvas(look)
    match.wait(200)
    yield "rollback", match.host.canvas(look)
    match.host.press_after(900_000, "s")
    match.wait(1100)
    yield "fumble", match.host.canvas(look)
    match.wait(3500)
    yield "hint", match.guest.canvas(look)
    for name, key in ("help", "?"), ("resuming", "x"), ("pause", ESCAPE), ("quit", "q"):
        type_in(match, match.host, key)
        yield name, match.host.canvas(look)
    type_in(match, match.host, "n")
    faults.cut(match.world, match.guest.machine, 10**8)
    match.wait(3000)
    yield "waiting-host", match.host.canvas(look)
    type_in(match, match.host, "o")
    yield "offer", match.host.canvas(look, invitations=INVITATIONS)
    yield "waiting-guest", match.guest.canvas(look)

    match = Match(dealt("stuck"), own=2, guests=0)
    type_in(match, match.host, "a")
    yield "stuck-hotseat", match.host.canvas(look)
    type_in(match, match.host, "?")
    yield "help-hotseat", match.host.canvas(look)

    match = Match(position("8S,,,,", "? " * 20 + "7H, ? KS", "6D, 2S,,,", stock=5), own=2, guests=0)
    type_in(match, match.host, "a", "j")
    yield "out", match.host.canvas(look)
    match.wait(1000)
    type_in(match, match.host, "g")
    yield "choose", match.host.canvas(look)
    type_in(match, match.host, SPACE)
    yield "next-round", match.host.canvas(look)

    match = Match(dealt("match-point"))
    match.host.presses("a", after_ms=450)
    match.settle()
    review = Review("right_pile", 0, 1_900_000, 800_000, ())
    yield "result", match.host.canvas(look, bests={(0, "reaction_ms")}, review=review, has_replay=True)
    match = Match(dealt("match-point"), own=2, guests=0)
    match.host.presses("a", after_ms=450)
    match.settle()
    yield "result-hotseat", match.host.canvas(look, review=replace(review, took_us=12_000_000))

    match = Match(SPIT.opening({"rounds": 3}), start=False)
    match.world.stop(match.guest.machine)
    match.wait(3000)
    yield "lobby-host", match.host.canvas(look, invitations=INVITATIONS)
    yield "lobby-no-lan", match.host.canvas(look, invitations=[])
    yield "lobby-unreached", match.host.canvas(look, invitations=INVITATIONS, likely_causes=CAUSES)
    yield "lobby-address-lost", match.host.canvas(look, invitations=[], lost_address="192.168.1.5")
    yield "lobby-ipv6", match.host.canvas(look, invitations=[Invitation(LONGEST.arguments, LONGEST.link)])
    for number, lesson in enumerate(TUTORIAL, start=1):
        canvas = Match(lesson.opening, game=lesson.game, guests=0, bots=[1]).host.canvas(look)
        coach.draw(canvas, 8, lesson.name, number, len(TUTORIAL))
        coach.judge(canvas, 8, lesson.name, went_wrong=lesson.name == "choose")
        yield f"lesson-{lesson.name}", canvas


def pig_screens(look):
    match = match_of("YP R G BP/R", "BP GP Y R/G G", "R R RP R", "Y Y", "G", "G G G", mode="full")
    me = match.players[1]
    type_in(match, match.host, "a")
    for name, keys in ("two", "f"), ("colour", "a"), ("target", "gs"), ("snatch", "3"), ("rules", "?"):
        type_in(match, me, *keys)
        yield f"pig-{name}", me.canvas(look)
    match.wait(1000)
    yield "pig-discard", match.players[2].canvas(look)
    match = match_of("R", "Y Y", "G G", "Y G", "G R", "R R")
    type_in(match, match.host, "a")
    yield "pig-won", match.host.canvas(look)
    match.wait(3500)
    yield "pig-result", match.host.canvas(look)
    yield "pig-curtain", match_of("R G", "Y Y", own=2).host.canvas(look)

    match = Match(
        MUD_PIG.opening({"players": 6, "order": "fewest-last"}),
        game=MUD_PIG,
        guests=2,
        bots=[1] * 3,
        start=False,
    )
    yield "pig-lobby", match.guest.canvas(look)


def room_screens(look):
    room = Roomful("Bo", "Cy", "Dee", opening=dealt("race"))
    yield "room-lobby", room["Dee"].canvas(look)
    room.start()
    yield "room-watching", room["Cy"].canvas(look)
    room.press("Bo", ESCAPE, "r")
    yield "room-resign", room["Bo"].canvas(look)
    room.press("Bo", "y")
    yield "room-result", room["Cy"].canvas(look)
    room.press("Ann", SPACE, "s")
    yield "room-standings", room["Ann"].canvas(look, invitations=INVITATIONS)
    TableMenu(room.world.endpoint, look.words).draw(canvas := Canvas(look, 0))
    yield "room-menu", canvas
    room.start()
    room.press("Ann", ESCAPE, "s", "b")
    yield "room-board", room["Ann"].canvas(look, invitations=INVITATIONS)
    room.press("Ann", ESCAPE, ESCAPE)
    room.wait(14)
    yield "room-overdue", room["Bo"].canvas(look)
    TableMenu(room.world.endpoint, look.words).draw(canvas := Canvas(look, 0))
    yield "room-menu-in-match", canvas
    yield "room-invitation", room["Ann"].canvas(look, invitations=INVITATIONS, overlay=Overlay.INVITATION)
    room.wait(10)
    yield "room-void", room["Cy"].canvas(look)


def contest_screens(look):
    match = Match(SPEED.opening({"handicap": "0:2.5"}), game=SPEED, start=False)
    yield "speed-lobby", match.guest.canvas(look)
    yield "speed-lobby-host", match.host.canvas(look, invitations=INVITATIONS)
    for player in match.players:
        player.press(SPACE)
    match.wait(3500)
    yield "speed", match.guest.canvas(look)
    type_in(match, match.host, "?")
    yield "speed-help", match.host.canvas(look)
    match = slap.ended()
    for phase in Phase.WAIT, Phase.SLAP:
        slap.until(match, phase)
        yield f"slap-{phase}", match.guest.canvas(look)
    match.guest.press("g")
    match.host.press_after(90_000, "g")
    match.wait(400)
    yield "slap-taken", match.host.canvas(look)
    match = Match(replace(dealt("match-point"), handicap=Handicap(is_auto=True)))
    match.host.press("a")
    match.settle()
    yield "result-auto", match.guest.canvas(look)


def party_screens(look):
    names = [*world.NAMES[1:6], "Gus", "Hal"]
    party = Party(*names, minutes=1, start=False)
    inviting = {"invitations": [Invitation("192.168.1.5", "http://192.168.1.5:7748", ("." * 33,) * 33)]}
    party.wait(2)
    yield "party-gathering", party[names[0]].canvas(look)
    party.press(names[6], "t")
    yield "party-levels", party[names[6]].canvas(look)
    party.press(names[6], "1", SPACE)
    party.wait(3)
    yield "party-lesson", party[names[6]].canvas(look)
    party.press(names[6], ESCAPE, "t")
    party.press("Ann", SPACE)
    party.begin(*names[:6])
    party.play(*names[2:6], seconds=4)
    party.resign(names[0])
    yield "party-result", party[names[1]].canvas(look)
    party.wait(2)
    yield "party-free", party[names[6]].canvas(look)
    yield "party-board", party["Ann"].canvas(look, **inviting)
    party.press(names[6], "v")
    yield "party-watching", party[names[6]].canvas(look)
    TableMenu(party.world.endpoint, look.words).draw(canvas := Canvas(look, party.world.host.now()))
    yield "party-menu", canvas
    party.wait(60)
    yield "party-podium", party[names[0]].canvas(look)
    yield "party-podium-host", party["Ann"].canvas(look, **inviting)
    party = Party(*names, game="mudpig")
    party.begin(*names)
    yield "party-pig-board", party["Ann"].canvas(look, **inviting)
    yield "party-pig", party[names[0]].canvas(look)


def all_screens(look):
    return dict(
        [
            *spit_screens(look),
            *contest_screens(look),
            *pig_screens(look),
            *room_screens(look),
            *party_screens(look),
        ]
    )
