"""What a command or the menu asks for."""

from datetime import date
from pathlib import Path
from typing import Final, Literal

from msgspec import Struct, field

from spitnet.rules.game import AnyGame, Options
from spitnet.rules.room import Fixed
from spitnet.store.records import RecordFile
from spitnet.text.choices import DEFAULT_PORT, PARTY_MINUTES

Mode = Literal["host", "party", "hotseat", "solo"]
OFFLINE: Final = ("hotseat", "solo")


class PlayOptions(Struct, frozen=True):
    """How this machine takes part, at any table."""

    bot: int | None = None
    speed: float = 1
    record_file: RecordFile | None = None
    has_web: bool = True  # if it hosts
    is_watching: bool = False
    results_file: Path | None = None  # of a party
    is_queueing: bool = False  # even unattended
    is_for_past_day: bool = False

    @property
    def is_practice(self) -> bool:
        """Whether it counts for no daily run, and beats no level."""
        return self.bot is not None or self.speed != 1 or self.is_for_past_day


class TableSetup(Struct, frozen=True):
    """A new table."""

    mode: Mode
    game: AnyGame
    options: Options = field(default_factory=dict)
    bots: int = 0
    level: int | None = None
    seed: int | None = None
    bind: str | None = None
    port: int = DEFAULT_PORT
    is_private: bool = False
    names: tuple[str, ...] = ()  # of the people at this keyboard
    minutes: float = PARTY_MINUTES
    starts_with: int | None = None  # a party does, once that many have joined
    day: date | None = None  # whose daily deal the options hold
    is_remembered: bool = False  # by the menu

    @property
    def fixed(self) -> Fixed | None:
        if self.options.get("deal"):
            return "deal"
        return None if self.seed is None else "seed"
