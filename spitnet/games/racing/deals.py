"""Deal files, as people type them."""

import re
import unicodedata
from typing import Final

from spitnet.games.racing.cards import DECK, Card, Cards
from spitnet.text.problem import WrongInput

# Symbols become letters; the selectors that follow an emoji suit go.
_SUIT_LETTERS: Final = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0e\ufe0f")
_LONGEST_QUOTE: Final = 12


def parse_deal(text: str) -> tuple[Cards, Cards]:
    hands: list[Cards] = []
    line_of: dict[Card, int] = {}
    for number, line in enumerate(unicodedata.normalize("NFKC", text).splitlines(), start=1):
        words = re.findall(r"[^\s,;、]+", line.partition("#")[0])
        hand = []
        for word in words:
            card = word.upper().translate(_SUIT_LETTERS).replace("10", "T")
            if card not in DECK:
                raise WrongInput("deal.not_a_card", line=number, card=word[:_LONGEST_QUOTE])
            if card in line_of:
                raise WrongInput("deal.repeated", line=number, card=word, first=line_of[card])
            line_of[card] = number
            hand.append(card)
        if hand and len(hands) == 2:
            raise WrongInput("deal.third_hand", line=number, card=words[0])
        if hand:
            hands.append(tuple(hand))
    if len(hands) < 2:
        raise WrongInput("deal.two_hands", count=len(hands))
    if missing := [card for card in DECK if card not in line_of]:
        first, second = (line_of[hand[0]] for hand in hands)
        raise WrongInput("deal.missing", first=first, second=second, cards=" ".join(missing))
    return hands[0], hands[1]
