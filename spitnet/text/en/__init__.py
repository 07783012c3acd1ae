"""English."""

from typing import Final

from spitnet.text.en import commands, errors, menus, play, web

CATALOGUE: Final = play.WORDS | menus.WORDS | commands.WORDS | errors.WORDS | web.WORDS
