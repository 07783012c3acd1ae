"""What a seat and the arbiter say to each other. The host's own seats say the same, without a socket."""

from typing import Generic

from msgspec import Struct

from spitnet.netcode.interface import Action, Count, Micros, SeatNumber, State


class Message(Struct, frozen=True, omit_defaults=True, tag=str.lower, tag_field="kind"):
    pass


class Proposal(Message, Generic[Action], frozen=True):
    """From a seat: an action that its player wants, and has already been shown."""

    epoch: Count
    number: Count  # rises with each proposal, so that a verdict can name one
    stamp: Micros  # the seat's clock when the key was read
    action: Action


class Verdict(Struct, frozen=True, omit_defaults=True):
    """The arbiter's answer to one proposal."""

    seat: SeatNumber
    number: Count
    stamp: Micros
    rejection: str | None = None
    # For a lost race: who won it, and by how much. A stalled link leaves the margin unknown.
    rival: SeatNumber | None = None
    margin_us: Micros | None = None


class Event(Message, Generic[State], frozen=True):
    """To every seat, after every decision. It carries a whole view, so a replica can't drift."""

    at: Micros  # the commit time: the host's clock as it sends this
    view: State
    verdict: Verdict | None = None
    due_in_us: Micros | None = None  # until the game's next step of its own, for drawing a countdown


class Probe(Message, frozen=True):
    """To a seat that could still beat a waiting proposal: "say when your clock reaches this stamp"."""

    epoch: Count
    stamp: Micros


class Passed(Message, frozen=True):
    """Answers a probe: "it has, and everything that I propose from now on will be stamped later"."""

    epoch: Count
    stamp: Micros
