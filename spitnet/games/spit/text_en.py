"""Spit: its table, help, lessons and rules."""

from typing import Final

from spitnet.games.racing import text_en as racing

WORDS: Final = racing.WORDS | {
    "spit.goal": "No turns. Get rid of all your cards before the other player does.",
    "spit.short_match": "A short match: after round {rounds}, the smaller hand wins.",
    "spit.round_of": "Round {round} of {rounds}",
    "spit.at_the_deal": "cards at the deal",
    "spit.one_pile": "One centre pile",
    "spit.match_point": "{name} can win the match this round",
    "spit.blocked_why": "no moves and no stock",
    "spit.chooses": "{name} picks a pile",
    "spit.take": "take",
    "spit.how_to_choose": "Thinner is better. Mark it with [{left}] or [{right}], then press {key}.",
    "spit.round": "Round {round}",
    "spit.took": "{name} took {count}",
    "spit.hand": "{name}: {had} → {has} cards",
    "spit.length": "Rounds {count}",
    "spit.reason_smaller": "The smaller hand wins: {least} cards to {most}",
    "spit.reason_out": "First to shed every card",
    "spit.tie": "A tie at {count} cards each: one more round",
    "spit.also_merges": "A card that doesn't fit merges with its own rank, or fills a gap, when you tap it.",
    "spit.left": "to go",
    "help.merge": "Merge or fill a gap, without playing",
    "help.spit": (
        "Play a top card on a centre pile that is one rank higher or lower. The ace joins both ends. If "
        "the card fits neither pile, the same key merges it with a card of its rank, or moves it to a gap, "
        "to uncover what is beneath.\n\n"
        "A key that can do nothing is a fumble, and locks your keys for a moment. A key that is up to 0.8 "
        "s late costs nothing.\n\n"
        "When both players are stuck, both press ready to spit two new cards.\n\n"
        "Empty your five piles to end the round, then take the thinner centre pile. Start a round with 15 "
        "cards or fewer, get out first, and you win."
    ),
    "help.ready_or_take": "Ready, spit, take the marked pile",
    "lesson.done": "✓ Well done",
    "lesson.play.title": "Play",
    "lesson.play": (
        "Your five piles are below. To play a card that is one higher or lower than a centre card, tap the "
        "key under it. Suits don't matter.\n"
        "Press [{pile1}] to put your 8 on the 7. Then carry on with the 9 and the 10."
    ),
    "lesson.wrap.title": "The ace joins both ends",
    "lesson.wrap": (
        "Ranks go round in a circle: Q K A 2 3, up or down.\nPlay your K on the Q, then the A, then the 2."
    ),
    "lesson.merge.title": "Merge",
    "lesson.merge": (
        "Nothing fits the nines. But cards of one rank can share a pile, and that uncovers a new card (the "
        "bars show how many lie beneath).\n"
        "Press [{pile2}] to merge your fives. Then play the card that turns up."
    ),
    "lesson.gap.title": "Fill a gap",
    "lesson.gap": (
        "Any card can move to an empty pile, and that uncovers a card too. The key is the same: it plays "
        "if it can, and otherwise merges or fills a gap.\n"
        "Press [{pile3}] to move the K. Then play the card that turns up."
    ),
    "lesson.stuck.title": "Stuck? Spit!",
    "lesson.stuck": (
        "Now neither of you can move. Don't tap blindly: a wrong key locks your keys for a moment.\n"
        "Press {ready} to spit a new card from each stock. Then be quick: one of your cards will fit."
    ),
    "lesson.choose.title": "Choose a pile",
    "lesson.choose.again": "That was the thick one. Try again",
    "lesson.choose": (
        "Whoever empties their five piles first picks a centre pile to keep. You want fewer cards, so take "
        "the thinner one.\n"
        "Play your last card with [{pile3}]. Then mark the right-hand pile with [{pile5}], and take it "
        "with {ready}."
    ),
    "lesson.win.title": "Win",
    "lesson.win": (
        "Round by round your hand shrinks. At 15 cards or fewer you have no stock, and there is only one "
        "centre pile. Get out first then, and you win.\n"
        "Play your last three cards."
    ),
    "lesson.finished": "You won. That is all of Spit.",
    "lesson.farewell": (
        "Try three rounds against the computer at its gentlest, or host a table for a friend."
    ),
    "lesson.close": "not now",
    "lesson.race.title": "The race",
    "lesson.race": (
        "There are no turns. The next spit is a 7. Your 8 fits it, but so does the computer's 6: the "
        "quicker key gets the pile, and the other card comes back.\n"
        "Press {ready} to spit, then [{pile2}] the moment that you see the 7."
    ),
    "lesson.race.again": "The computer was quicker. Try again",
    "lesson.first_match": "play a first match",
    "rules.spit": (
        "SPIT\n\n"
        "Two players, 52 cards, no turns. Whoever sheds every card wins.\n\n"
        "The deal. Each player lays out five piles of 1, 2, 3, 4 and 5 cards, with the top cards face up. "
        "The rest is their stock. When both are ready, each spits: turns a stock card on to the centre "
        "pile on their side.\n\n"
        "Moves, as fast as you like:\n"
        "- Play a top card on either centre pile, if it is one rank higher or lower. Suits don't matter, "
        "and the ace joins K and 2.\n"
        "- Merge a pile's face-up cards on to another of your piles of the same rank.\n"
        "- Fill a gap: move a pile's face-up cards to an empty pile.\n"
        "An uncovered card turns up by itself.\n\n"
        "Stuck. When neither player has a play or a useful move, both press ready and spit again. If one "
        "stock is empty, the other player spits alone.\n\n"
        "The end of a round. Whoever empties their layout picks a centre pile, and the other player takes "
        "the other. Each new hand is the stock, then the pile taken, then any layout cards left. Nothing "
        "is shuffled, unless no card was played all round. If both are stuck with no stock, the round is "
        "blocked: whoever has fewer layout cards picks, and on a tie each takes their own side.\n\n"
        "Winning. A hand of 15 cards or fewer has no stock, so that round has one centre pile. Whoever "
        "gets out first takes nothing, and the other takes the pile. A player who is left with no cards "
        "has won.\n\n"
        "The slap, if it is on. Instead of choosing a pile, both wait for a signal and race for one. The "
        "first to slap early gives the other a free choice."
    ),
    "option.rounds": "Spit: after N rounds the smaller hand wins.",
    "option.slap": "Spit: at a round's end, both race for a centre pile.",
    "game.spit.note": "Two players race to shed their cards, with no turns.",
    "plan.rounds": "Rounds",
    "plan.rounds.note": "After this many rounds, the smaller hand wins.",
    "plan.slap": "The slap",
    "plan.slap.note": (
        "At a round's end, both race for the thinner pile at a signal. Whoever is early gives the other a "
        "free choice."
    ),
    "value.rounds": "to the end",
    "value.slap": "off",
    "game.spit": "Spit",
    "web.spit.goal": "Spit has no turns. Get rid of your cards first.",
    "web.spit.take": "Take this pile",
    "web.spit.choose": "Tap the thinner pile",
    "web.slap.how": "then tap the thinner pile",
    "slap.rule": "The slap: after a round, wait for the signal, then grab the thinner pile.",
    "slap.wait": "Wait for the signal…",
    "slap.now": "SLAP!",
    "slap.keys": "[{left}] left, [{right}] right",
    "slap.early": "{name} was too early",
    "slap.taken": "{name} slapped first",
    "slap.free_choice": "{other} was too early: {name} picks",
    "move.merge": "{card} joins {onto}",
    "move.gap": "{card} to a gap",
    "fumble.no_merge": "{card} has nowhere to move",
}
