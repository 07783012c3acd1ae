"""Speed: its table, help and rules."""

from typing import Final

from spitnet.games.racing import text_en as racing

WORDS: Final = racing.WORDS | {
    "game.speed": "Speed",
    "game.speed.note": "A one-minute race, from a hand of five that only you see.",
    "speed.goal": "No turns. Play out your hand and your draw pile before the other player does.",
    "speed.draw": "draw {count}",
    "speed.to_go": "cards to go",
    "speed.blocked_why": "no card can ever be played: fewer cards wins",
    "speed.tie": "a tie, so deal again",
    "speed.length": "Spits {count}",
    "speed.reason_out": "Out of cards first, by {most}",
    "speed.reason_blocked": "Blocked, so fewer cards wins: {least} to {most}",
    "speed.left": "to go",
    "help.ready": "Ready, spit",
    "help.speed": (
        "Play a card from your hand on a centre pile that is one rank higher or lower. The ace joins both "
        "ends. Your hand refills from your draw pile, and only you see it.\n\n"
        "A key that can do nothing is a fumble, and locks your keys for a moment. A key that is up to 0.8 "
        "s late costs nothing.\n\n"
        "When both players are stuck, both press ready to spit two new cards.\n\n"
        "Play all 20 of your cards first, and you win."
    ),
    "rules.speed": (
        "SPEED\n\n"
        "Two players, 52 cards, no turns. Whoever first plays 20 cards wins.\n\n"
        "The deal. Each player has a hand of 5, which only they see, a draw pile of 15, and a stock of 6. "
        "When both are ready, each spits: turns a stock card on to the centre pile on their side.\n\n"
        "Play, as fast as you like, a hand card on either centre pile, if it is one rank higher or lower. "
        "Suits don't matter, and the ace joins K and 2. The hand refills from the draw pile.\n\n"
        "Stuck. When neither player has a play, both press ready and spit again. If one stock is empty, "
        "the other player spits alone. If both are, each centre pile is first shuffled, and becomes the "
        "stock on its side.\n\n"
        "Winning. Whoever has no hand and no draw pile wins. If no spit could ever give anybody a play, "
        "whoever has fewer cards wins, and a tie is dealt again."
    ),
    "deal.uneven": "Speed needs two lines of 26 cards, and these have {first} and {second}.",
    "web.speed.goal": "Speed has no turns. Play your 20 cards first.",
}
