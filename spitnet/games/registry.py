"""The games, by the name that flags, the wire and records use. The first is the default."""

from typing import Final

from spitnet.games.mudpig.game import MUD_PIG
from spitnet.games.spit.game import SPIT
from spitnet.games.spit.lessons import LESSONS
from spitnet.rules.game import AnyGame, Lesson

GAMES: Final[dict[str, AnyGame]] = {SPIT.name: SPIT, MUD_PIG.name: MUD_PIG}
TUTORIAL: Final[tuple[Lesson, ...]] = LESSONS
