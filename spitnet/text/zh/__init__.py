"""Simplified Chinese."""

from typing import Final

from spitnet.text.zh import commands, errors, menus, mudpig, play, spit

CATALOGUE: Final = play.WORDS | spit.WORDS | mudpig.WORDS | menus.WORDS | commands.WORDS | errors.WORDS
