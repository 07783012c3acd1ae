WORDS = {
    "game.snap": "Snap",
    "option.goal": "Press a",
    "figure.taps": "Press a",
    "snap.score": "Snap: {taps}",
}
