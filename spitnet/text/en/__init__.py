"""English."""

from typing import Final

from spitnet.games.mudpig import text_en as mudpig
from spitnet.games.spit import text_en as spit
from spitnet.text.en import commands, errors, menus, play

CATALOGUE: Final = play.WORDS | spit.WORDS | mudpig.WORDS | menus.WORDS | commands.WORDS | errors.WORDS
