"""The host's menu, as data. So its terminal and an organiser's phone show the same, each in its language."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from spitnet.netcode.messages import Message

Name = Annotated[str, Meta(max_length=200)]
TOP = "top"


class Sentence(Struct, frozen=True, omit_defaults=True):
    key: str  # in the catalogue
    facts: dict[str, str] = field(default_factory=dict)  # an empty one stands for a guest who is yet to come


class MenuLine(Struct, frozen=True, omit_defaults=True):
    name: str
    label: Sentence
    note: Sentence
    value: Sentence | None = None  # of a setting, which steps either way
    # Besides being picked: it opens the page of its name, asks "are you sure?", or takes some text.
    does: Literal["open", "confirm", "type"] | None = None
    closes: bool = False  # the menu, once it has been picked


class Menu(Message, frozen=True):
    page: str
    title: Sentence
    lines: tuple[MenuLine, ...] = ()


class OpenMenu(Message, frozen=True):
    """Asks for this page, now and whenever it changes. With none, it stops."""

    page: Name | None = None


class Pick(Message, frozen=True):
    page: Name
    line: Name
    step: Literal[-1, 1] = 1
    text: Name = ""
