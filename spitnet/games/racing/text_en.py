"""What every racing game says."""

from typing import Final

WORDS: Final = {
    "racing.example": (
        "Play a card that is {fits}. The ace joins K and 2.\nTap the key under the card: [{key}] plays "
        "this 5 on the 4. The quicker key gets the pile."
    ),
    "racing.stock": "stock {count}",
    "racing.fumble": "fumble!",
    "racing.is_ready": "{name} is ready",
    "racing.not_ready": "waiting for {name}",
    "racing.new_round": "New round",
    "racing.press_when_ready": "press {key} when ready",
    "racing.stuck": "Both stuck",
    "racing.press_to_spit": "press {key} to spit",
    "racing.waiting_for": "waiting for {name}",
    "racing.here_it_comes": "here it comes…",
    "racing.out": "{name} is out!",
    "racing.blocked": "Blocked",
    "hint.has_a_move": "{name} can move",
    "hint.nothing": "No move for you",
    "hint.how": "{move}\npress [{key}]",
    "help.keys": "Keys",
    "help.or": "or",
    "help.player": "Player {number}",
    "help.left": "Play pile 1 to 5, left centre pile first",
    "help.right": "The same, right centre pile first",
    "help.digits": "1 to 5 work as the first row does, and so does a click. Esc pauses.",
    "option.deal": "Spit and Speed: deal the two hands in this file.",
    "option.handicap": (
        "Spit and Speed: steps of help (1, 2, 2.5, 3 or 4) for one seat, such as 0:2. With auto, it "
        "follows the results."
    ),
    "deal.not_a_card": (
        "line {line} has '{card}', which isn't a card. Write rank then suit, such as 7H, 10D or A♠."
    ),
    "deal.repeated": (
        "line {line} repeats {card}, which first appears on line {first}. Each card appears once."
    ),
    "deal.third_hand": "line {line} starts a third hand, at {card}. Put each of the two hands on one line.",
    "deal.two_hands": "a deal needs two lines of cards, one for each player, and this has {count}.",
    "deal.missing": "lines {first} and {second} lack {cards}. All 52 cards must appear.",
    "stats.best_reaction_ms": "Best median reaction: {value} ms",
    "race.margin": "{name} was\xa0{ms}\xa0ms\xa0quicker",
    "race.tie": "Dead heat: {name} gets it",
    "race.stalled": "The link stalled",
    "race.your_card": "your {card} came back",
    "race.their_card": "{name}'s {card} came back",
    "race.lost_by": "{name} missed out",
    "figure.moves_per_minute": "moves\na minute",
    "figure.reaction_ms": "median\nreaction ms",
    "figure.races_won": "races\nwon",
    "figure.fumbles": "fumbles",
    "web.racing.lesson": "Tap a card that is {fits}. The quicker tap gets it.",
    "web.racing.spit": "Spit",
    "web.racing.can_move": "You have a move",
    "web.pile": "Pile {number}, {card}",
    "web.left_centre": "Left centre pile, {card}",
    "web.right_centre": "Right centre pile, {card}",
    "web.playing_card": "{rank} of {suit}",
    "web.rank.A": "ace",
    "web.rank.J": "jack",
    "web.rank.Q": "queen",
    "web.rank.K": "king",
    "web.suit.S": "spades",
    "web.suit.H": "hearts",
    "web.suit.D": "diamonds",
    "web.suit.C": "clubs",
    "plan.handicap": "Handicap",
    "plan.handicap.note": (
        "Changes what each may play, so that a slower player has a chance. Automatic starts level, and "
        "moves a step toward each match's loser."
    ),
    "handicap.step_0": "No handicap yet: after each match, it moves a step toward the loser.",
    "handicap.step_1": "{helped} may also play on an equal rank: a 7 on a 7.",
    "handicap.step_2": (
        "{helped} may also play on an equal rank, or two ranks apart: a 5, a 7 or a 9 on a 7."
    ),
    "handicap.step_3": "{other} may only play upward: an 8 on a 7, but not a 6. {helped} plays as usual.",
    "handicap.step_4": (
        "{helped} may play up to two ranks apart (any of 5 to 9 on a 7), and {other} only upward (an 8 on "
        "a 7)."
    ),
    "handicap.step_2.5": (
        "{helped} may also play on an equal rank (a 7 on a 7), and {other} may go down only in the same "
        "suit (6♠ on 7♠)."
    ),
    "reach.usual": "one up or down",
    "reach.equal": "equal, or one away",
    "reach.wide": "up to two apart",
    "reach.upward": "one up only",
    "reach.mostly_upward": "up; down in suit",
    "move.play": "{card} on {onto}",
    "fits.usual": "one higher or one lower than a centre pile, in any suit",
    "fits.equal": "equal to a centre pile, or one higher or lower, in any suit",
    "fits.wide": "within two ranks of a centre pile, in any suit",
    "fits.upward": "one higher than a centre pile, in any suit",
    "fits.mostly_upward": "one higher than a centre pile, or one lower in its suit",
    "fumble.no_fit": "{card} doesn't fit the centre",
    "fumble.no_card": "There is no card there",
    "coach.rule": "The rule: {rule}",
    "coach.press": "Press [{key}]: {move}",
    "coach.tap": "Tap the {card}",
    "coach.play": "It is one higher or lower than a centre card.",
    "coach.shift": "Nothing fits, but this uncovers a card.",
    "coach.wait": "Wait for the centre to change.",
    "coach.race": "Now race!",
    "coach.race_why": "Both piles are open to both, and the quicker gets one.",
    "review.ace": "plays across the ace",
    "review.shifts": "merges and gaps",
    "review.right_pile": "the right centre pile",
}
