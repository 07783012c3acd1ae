"""The page. It also uses the terminal's sentences wherever they fit."""

from typing import Final

WORDS: Final = {
    "web.play": "Play",
    "web.name": "Your name",
    "web.table_of": "{name}'s table",
    "web.ready": "Ready",
    "web.pause": "Pause",
    "web.resume": "Resume",
    "web.rematch": "Rematch",
    "web.leave": "Leave",
    "web.mute": "Mute",
    "web.unmute": "Sound on",
    "web.reload": "Reload",
    "web.join_again": "Join again",
    "web.play_here": "Play here",
    "web.joining": "Joining…",
    "web.reconnecting": "Reconnecting…",
    "web.waiting": "Waiting for the others…",
    "web.is_ready": "{name} is ready",
    "web.away": "Waiting for {name} to come back",
    "web.no_signal": "no signal",
    "web.no_answer": (
        "{name}'s table isn't answering. Check that you are on the same Wi-Fi. This page keeps trying."
    ),
    "web.trouble.bye": "{name} has closed the table. If it opens again, this page goes back to it.",
    "web.trouble.no_seat": "This table no longer has your seat.",
    "web.trouble.replaced": "You are playing in another tab.",
    "web.trouble.version": "This page is older than the table. Reload it to join.",
    "web.no_script": "spitnet needs JavaScript. Turn it on for this page, and reload.",
    "web.too_old": (
        "If nothing else appears, this browser is too old for spitnet. Try one from 2023 or later."
    ),
    "web.empty": "empty",
    "web.face_down": "face down",
    "web.trouble.crowded": "This table has all the people that it takes. This page keeps trying.",
    "web.trouble.removed": "{name} has removed you from the table.",
    "web.watch": "Just watch",
    "web.join_line": "Play",
    "web.resign": "Resign",
    "web.standings": "Standings",
    "web.enter": "Join",
    "web.your_seat": "You have a seat. Get ready!",
    "web.your_turn": "Your turn",
    "web.in_other_tab": "{name} is at this table in another tab. Play under that name to move here.",
    "web.cost.line": "You lose your place in the line.",
    "web.cost.seat": "You give up your seat.",
    "web.cost.match": "The match isn't over, and the others are left waiting.",
    "web.ask_leave": "Leave the table?",
    "web.ask_watch": "Just watch?",
    "web.your_move": "Others are waiting for you",
    "web.idle": "You kept the others waiting, and are sitting out. Tap Play when you are back.",
    "web.trouble.closed": "{name} has closed the table to newcomers. This page keeps trying.",
    "web.trouble.far": (
        "This table takes only guests on its own network. To let you in, {name} needs to host with --private."
    ),
}
