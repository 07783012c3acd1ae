WORDS = {"game.snap": "快按", "option.goal": "按 a", "figure.taps": "按 a", "snap.score": "快按: {taps}"}
