"""Mud Pig: its table, help and rules."""

from typing import Final

WORDS: Final = {
    "colour.R": "RED",
    "colour.Y": "YELLOW",
    "colour.G": "GREEN",
    "card.R": "red",
    "card.Y": "yellow",
    "card.G": "green",
    "card.RP": "red pig",
    "card.YP": "yellow pig",
    "card.GP": "green pig",
    "card.BP": "black pig",
    "caption.RP": "skip next",
    "caption.YP": "next: two",
    "caption.GP": "takes one",
    "caption.BP": "wild card",
    "effect.RP": "the next player loses their turn",
    "effect.YP": "the next player plays two cards",
    "effect.GP": "a player you pick sheds a random card",
    "effect.BP": "goes on anything; you name the colour",
    "pig.goal": "Take turns to follow the colour. The first with no cards left wins.",
    "pig.example": "Red on red: tap the key under the card, such as [{key}].",
    "pig.mode_classic": "Classic: four cards each, quick and lucky. (Full plays the whole deck.)",
    "pig.mode_full": "Full: all 14 cards, and skill counts. (Classic plays just four.)",
    "pig.order_clockwise": "Hands: {hands}. Play goes clockwise.",
    "pig.order_fewest-last": "Hands: {hands}. Most cards plays first, but a last card goes before all.",
    "pig.hand_of": "hand {hand} of {hands}",
    "pig.decider": "hand {hand}: a tie-break after {hands}",
    "pig.to_go": "{count} to go",
    "pig.won": "won {count}",
    "pig.deck": "deck {count}",
    "pig.your_turn": "your turn",
    "pig.turn": "to play",
    "pig.next": "next",
    "pig.follow": "Follow",
    "pig.lead": "Lead any card",
    "pig.afresh": "Somebody couldn't follow, so {name} leads afresh.",
    "pig.snatching": "The green pig is taking one of {name}'s cards…",
    "pig.you_owe": "{by}'s yellow pig:\nyou play two cards\ncard {number} of 2",
    "pig.owes": "{by}'s yellow pig:\n{name} plays two cards\ncard {number} of 2",
    "pig.takes_hand": "{name} takes the hand",
    "pig.pass_to": "Pass to {name}, then {key}",
    "pig.waiting_for": "Waiting for {name}",
    "pig.press": "Your turn: press {keys}",
    "pig.name_colour": "Name a colour: 1 2 3, or r y g. Backspace takes it back.",
    "pig.pick_target": "Who sheds a card? Press their number, or Backspace.",
    "pig.discard_classic": "You can't follow: pick a card to discard",
    "pig.discard_full": "You can't follow: pick a card to go under your deck",
    "slip.not_your_turn": "It isn't your turn yet",
    "slip.not_a_card": "Pick a card with {keys}, or 1 to 4",
    "slip.empty_slot": "There is no card there",
    "slip.still_drawing": "Your new card is on its way",
    "slip.wrong_colour": "You can follow, so you must: play {colour} or a black pig",
    "slip.not_a_colour": "Press 1 for red, 2 for yellow or 3 for green",
    "slip.not_a_target": "Press the number of another player's seat",
    "log.play": "{name} played",
    "log.discard": "{name} couldn't follow",
    "log.snatched": "{name} lost a card to the pig",
    "log.snatched_known": "{name} lost",
    "log.skipped": "{name} lost a turn",
    "log.won": "{name} is out of cards!",
    "log.named": "  and named",
    "log.aimed": "  and picked {name}",
    "help.pig_turn": (
        "Be the first to hold no cards. On your turn, play a card of the colour shown, or a black pig: "
        "press {keys} or 1 to 4, or click it. If you can follow, you must. If you can't, the same keys "
        "discard a card, unseen."
    ),
    "help.pig_more": (
        "Yellow and green pigs help their victim to shed, so give them to whoever is behind. If somebody "
        "fails to follow your card and it is still on top at your next turn, you may lead anything.\n\n"
        "Classic: only your first four cards are used, and discards leave the game.\n"
        "Full: your hand refills from your deck, and a discard goes back under it."
    ),
    "rules.mudpig": (
        "MUD PIG\n\n"
        "Two to six players take turns. The first to hold no cards wins the hand.\n\n"
        "Each player has a deck of 14: three plain cards and a pig in each of red, yellow and green, and "
        "two black pigs. Each draws a hand of four.\n\n"
        "The first player leads any card. Each player in turn must follow its colour or play a black pig. "
        "A player who can't discards a card, unseen.\n"
        "- Red pig: the next player loses their turn.\n"
        "- Yellow pig: the next player plays two cards, or discards at the first that they can't play.\n"
        "- Green pig: its player picks somebody, who loses a card at random.\n"
        "- Black pig: goes on anything, and its player names the colour.\n"
        "When the turn comes back to the player of the top card, and somebody has failed to follow it, "
        "that player leads afresh.\n\n"
        "Classic: only the four cards drawn are used, and discards leave the game. A match is one hand for "
        "each player.\n"
        "Full: a hand refills from its deck, and a discard goes under the deck. A match is one hand.\n"
        "Most hands won takes the match, and a tie plays on. Whoever has most cards left after a hand is "
        "its mud pig. The match's is whoever won fewest hands; then was most often a hand's pig; then had "
        "most cards left over all hands.\n\n"
        "The order fewest-last: in each circuit, players with one card left go first, and then the rest "
        "from most cards to fewest."
    ),
    "option.players": "Mud Pig: 2 to 6 seats, bots included.",
    "option.bots": "Mud Pig: seats for the computer.",
    "option.mode": "Mud Pig: four cards each, or the whole deck.",
    "option.order": "Mud Pig: the order of turns.",
    "option.hands": "Mud Pig: hands in a match.",
    "game.mudpig.note": (
        "Two to six players take turns to follow a colour. The full mode is the one with skill."
    ),
    "plan.players": "Players",
    "plan.players.note": "All the seats, the computer's included.",
    "plan.bots": "Computer players",
    "plan.bots.note": "How many of the seats the computer takes.",
    "plan.mode": "Mode",
    "plan.mode.note": (
        "Classic is four cards each, quick and lucky. Full is the whole deck, and skill counts."
    ),
    "plan.order": "Order",
    "plan.order.note": "Fewest last: whoever holds most plays first, but a last card goes before all.",
    "plan.hands": "Hands",
    "plan.hands.note": "Usually one for each player in classic, and one in full.",
    "value.hands": "as usual",
    "value.classic": "classic (luck)",
    "value.full": "full (skill)",
    "value.clockwise": "clockwise",
    "value.fewest-last": "fewest last",
    "game.mudpig": "Mud Pig",
    "game.mudpig.short": "MUD PIG",
    "figure.hands_won": "hands\nwon",
    "figure.cards_played": "cards\nplayed",
    "figure.pigs_played": "pigs\nplayed",
    "figure.discards": "discards",
    "web.pig.lesson": "Tap a card of the colour that is showing. Each pig says what it does.",
    "web.pig.card": "Card {number}, {card}",
    "pig.away": "away",
    "pig.length": "Hands {count}",
    "pig.hand_pig": "{names} is the mud pig of this hand!",
    "pig.hand_pigs": "{names} are the mud pigs of this hand!",
    "pig.match_pig": "{names} is the mud pig of the match!",
    "pig.match_pigs": "{names} are the mud pigs of the match!",
    "pig.ground_hands": "Fewest hands won.",
    "pig.ground_muddied": "Pig of most hands.",
    "pig.ground_left": "Most cards left in all.",
    "pig.reason_out": "First with no cards left",
    "pig.reason_hands": "Won the most hands: {won} of {hands}",
    "web.pig.follow": "Your turn: follow {colour}",
    "web.pig.lead": "Your turn: lead any card",
    "web.pig.cannot": "Your turn: you have no {colour}",
    "web.pig.classic": "Tap a card to discard it",
    "web.pig.full": "Tap a card to put it under your deck",
    "web.pig.twice": "A yellow pig: card {number} of 2",
    "web.pig.colour": "Name a colour",
    "web.pig.target": "Who sheds a card?",
    "web.pig.take_back": "Take it back",
    "heading.RP": "RED",
    "heading.YP": "YELLOW",
    "heading.GP": "GREEN",
    "heading.BP": "BLACK",
    "room.last_places": "pigs",
}
