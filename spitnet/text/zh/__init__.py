"""Simplified Chinese."""

from typing import Final

from spitnet.text.zh import commands, errors, menus, play

CATALOGUE: Final = play.WORDS | menus.WORDS | commands.WORDS | errors.WORDS
