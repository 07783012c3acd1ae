WORDS = {"game.snap": "Snap", "snap.score": "Snap: {taps}"} | dict.fromkeys(
    ["game.snap.note", "rules.snap", "option.goal", "plan.goal", "plan.goal.note", "figure.taps"], "Press a"
)
