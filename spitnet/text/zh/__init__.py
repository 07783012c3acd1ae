"""Simplified Chinese."""

from typing import Final

from spitnet.games.mudpig import text_zh as mudpig
from spitnet.games.spit import text_zh as spit
from spitnet.text.zh import commands, errors, menus, play

CATALOGUE: Final = play.WORDS | spit.WORDS | mudpig.WORDS | menus.WORDS | commands.WORDS | errors.WORDS
