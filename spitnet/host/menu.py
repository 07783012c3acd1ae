"""What the host, or a guest who has its controls, may do now: each line of the menu, and what it asks for."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import Any, Final

from spitnet.host.party_clock import MINUTE_US
from spitnet.host.setups import Setups
from spitnet.host.table import Table
from spitnet.protocol import messages as m
from spitnet.protocol import requests as r
from spitnet.protocol.log import Party, Person, Setup
from spitnet.protocol.menu import TOP, Menu, MenuLine, Pick, Sentence
from spitnet.rules.handicap import AUTO, parse_handicap
from spitnet.text.choices import PARTY_MINUTES
from spitnet.text.problem import Remark

# It only shows something on the host's own screen.
INVITE: Final = "invite"

Asks = Callable[[Pick], r.Request | None]
Item = tuple[MenuLine, Asks | r.Request | None]


def option_line(name: str, value: Any, players: Sequence[str]) -> MenuLine:
    """For one of a game's options."""
    note = Sentence(f"plan.{name}.note")
    if name == "handicap" and (handicap := parse_handicap(value)) and not handicap.is_auto:
        helped, other = players[handicap.helped], players[1 - handicap.helped]
        shown = Sentence("handicap.helps", {"name": helped, "step": str(handicap.step)})
        note = Sentence(f"handicap.step_{handicap.step}", {"helped": helped, "other": other})
    elif name == "handicap":
        shown = Sentence("handicap.automatic" if value == AUTO else "value.off")
    elif value is True:
        shown = Sentence("value.on")
    else:
        shown = _as_is(value) if isinstance(value, int) else Sentence(f"value.{value or name}")
    return MenuLine(name, Sentence(f"plan.{name}"), note, shown)


def _as_is(value: object) -> Sentence:
    return Sentence("value.as_is", {"value": str(value)})


def _line(name: str, sentence: str = "", who: str | None = None, **more: Any) -> MenuLine:
    key = f"manage.{sentence or name}"
    return MenuLine(
        name, Sentence(key, {} if who is None else {"name": who}), Sentence(f"{key}.note"), **more
    )


class Controls:
    """For one person, at one moment."""

    def __init__(
        self, now: int, table: Table, user: Person, on_page: Collection[int], *, has_guests: bool
    ) -> None:
        """`on_page` are the guests whose screens could show this menu."""
        self._now, self._table, self._gathering = now, table, table.gathering
        self._user, self._is_host, self._on_page, self._has_guests = user, not user.token, on_page, has_guests
        self._setups = Setups(table, has_guests=has_guests)

    def menu(self, page: str) -> Menu:
        """A page that has nothing on it any more gives way to the first."""
        if not (lines := tuple(line for line, _ in self._items(page))) and page != TOP:
            return self.menu(TOP)
        title = Sentence(
            "manage.void_which"
            if page == "matches"
            else "manage.party_title"
            if self._gathering.party
            else "manage.title"
        )
        return Menu(page, _as_is(person.name) if (person := self._person_of(page)) else title, lines)

    def request_for(self, pick: Pick) -> r.Request | None:
        """None for a line that is no longer there. Raises `Remark` if it can't be done."""
        asks = next((asks for line, asks in self._items(pick.page) if line.name == pick.line), None)
        return asks(pick) if callable(asks) else asks

    def _items(self, page: str) -> Iterator[Item]:
        if page == TOP:
            yield from self._party(party) if (party := self._gathering.party) else self._match()
            yield from self._access()
            yield from self._people()
        elif page == "matches":
            for match in (match for match in self._table.matches.values() if match.room.is_in_match):
                names = ", ".join(player.name for player in match.room.players)
                line = MenuLine(
                    match.id.hex(), _as_is(names), Sentence("manage.void.note"), does="confirm", closes=True
                )
                yield line, r.Void(match.id)
        elif person := self._person_of(page):
            yield from self._about(person)

    def _person_of(self, page: str) -> Person | None:
        return next((each for each in self._guests() if page == f"person:{each.id}"), None)

    def _guests(self) -> list[Person]:
        """Those who are here or on any screen, and those who could be let back."""
        gathering = self._gathering
        people = [each for each in gathering.people.values() if each.token and each is not self._user]
        return [each for each in people if each.is_removed or gathering.is_listed(each)]

    def _pause(self) -> Item:
        is_stopped = self._gathering.access.is_held or (self._table.is_party_on and self._table.is_stopped)
        return _line("hold", "go_on" if is_stopped else "hold", closes=True), r.Hold(not is_stopped)

    def _match(self) -> Iterator[Item]:
        table, match = self._table, self._table.policy.on_show(self._table)
        if self._gathering.access.is_held or (match and match.room.is_in_match):
            yield self._pause()
        if match and match.room.is_in_match:
            if not self._gathering.setup.is_locked:
                yield _line("void", does="confirm", closes=True), r.Void(match.id)
            return
        if table.policy.free_seats(table):
            yield _line("start", closes=True), lambda pick: self._change(self._setups.for_those_present())
        yield from self._settings([player.name for player in match.room.players] if match else ["", ""])
        if self._is_host and self._has_guests:
            wants_seat = self._user.wants_seat
            yield _line("place", "sit_out" if wants_seat else "sit_in"), m.Place(not wants_seat)
            yield _line("party", does="confirm", closes=True), r.NewParty(PARTY_MINUTES * MINUTE_US)
        for person in self._gathering.local if self._gathering.local[1:] else ():
            yield _line(f"rename:{person.id}", "rename", person.name, does="type"), partial(_rename, person)

    def _party(self, party: Party) -> Iterator[Item]:
        if party.stage == "over":
            yield _line("again", closes=True), r.NewParty(party.length_us)
        elif party.stage == "gathering":
            yield _line("start", "start_party", closes=True), r.Start()
            minutes = _as_is(f"{party.length_us / MINUTE_US:.3g}")
            yield _line("minutes", value=minutes), lambda pick: r.AddTime(pick.step * MINUTE_US)
            yield from self._settings(["", ""])
        else:
            is_finishing = self._table.clock.left_us(self._now) <= 0
            yield self._pause()
            yield _line("add", closes=True), r.AddTime(MINUTE_US)
            if not is_finishing:
                yield _line("take", closes=True), r.AddTime(-MINUTE_US)
            if any(self._items("matches")):
                yield _line("matches", "void_which", does="open"), None
            yield (
                _line("end", "end_now" if is_finishing else "end", does="confirm", closes=True),
                r.EndParty(),
            )

    def _settings(self, players: Sequence[str]) -> Iterator[Item]:
        game, setups = f"game.{self._gathering.setup.game}", self._setups
        if not self._gathering.setup.is_locked:
            line = MenuLine("game", Sentence("plan.game"), Sentence(f"{game}.note"), Sentence(game))
            yield line, lambda pick: self._change(setups.next_game(pick.step))
        for name, (value, _) in setups.settings().items():
            yield (
                option_line(name, value, players),
                lambda pick: self._change(setups.stepped(pick.line, pick.step)),
            )

    def _change(self, setup: Setup) -> r.Change:
        if not self._setups.seats_everybody(setup):
            raise Remark("manage.too_few")
        return r.Change(setup)

    def _access(self) -> Iterator[Item]:
        if self._is_host and self._has_guests:
            is_closed = self._gathering.access.is_closed
            yield _line(INVITE), None
            yield _line("close", "open" if is_closed else "close"), r.Close(not is_closed)

    def _people(self) -> Iterator[Item]:
        for person in sorted(self._guests(), key=lambda each: each.name.casefold()):
            yield _line(f"person:{person.id}", "person", person.name, does="open"), None

    def _about(self, person: Person) -> Iterator[Item]:
        yield _line("rename", "rename_guest", does="type"), partial(_rename, person)
        if person.is_removed:
            yield _line("remove", "let_back", person.name), r.Remove(person.id, False)
            return
        yield _line("remove", who=person.name, does="confirm", closes=True), r.Remove(person.id)
        if self._is_host and self._gathering.access.organiser == person.id:
            yield _line("appoint", "dismiss"), r.Appoint(None)
        elif self._is_host and person.id in self._on_page:
            yield _line("appoint"), r.Appoint(person.id)


def _rename(person: Person, pick: Pick) -> r.Rename:
    return r.Rename(person.id, pick.text)
