"""English."""

from typing import Final

from spitnet.text.en import commands, errors, menus, mudpig, spit, table

CATALOGUE: Final = table.WORDS | spit.WORDS | mudpig.WORDS | menus.WORDS | commands.WORDS | errors.WORDS
