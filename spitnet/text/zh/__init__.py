"""Simplified Chinese."""

from typing import Final

from spitnet.text.zh import commands, errors, menus, play, web

CATALOGUE: Final = play.WORDS | menus.WORDS | commands.WORDS | errors.WORDS | web.WORDS
