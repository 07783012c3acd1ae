"""What the racing games share: the cards, a play, late keys and fumbles, and the table's drawing."""

from typing import Final

from spitnet.rules.options import Option

_HELPED: Final = tuple(shape.format(step) for shape in ("0:{}", "{}:0") for step in (1, 2, 2.5, 3, 4))

DEAL: Final = Option("deal", None)
HANDICAP: Final = Option(
    "handicap", ("auto", "0:0", *_HELPED), menu=(None, "auto", *_HELPED), shape="N:N|auto", suits_party=False
)
