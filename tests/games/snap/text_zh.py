WORDS = {"game.snap": "快按", "snap.score": "快按: {taps}"} | dict.fromkeys(
    ["game.snap.note", "rules.snap", "option.goal", "plan.goal", "plan.goal.note", "figure.taps"], "按 a"
)
