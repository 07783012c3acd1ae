"""The statistics as lines of text, for the menu's page and for `spitnet stats`."""

from typing import Any, Final

from spitnet.text.words import Words
from spitnet.ui.canvas import fit, pad

CHART_ROWS: Final = 4
_BARS: Final = " ▁▂▃▄▅▆▇█"


def statistics_lines(summary: dict[str, Any], words: Words, is_ascii: bool) -> list[str]:
    lines: list[str] = []
    for player in summary["players"]:
        lines += [
            words("stats.player", name=player["name"], wins=player["wins"], losses=player["losses"]),
            "",
        ]
        for rival in player["opponents"]:
            who = words("stats.computer", level=rival["level"]) if rival["level"] else rival["name"]
            score = words("stats.score", wins=rival["wins"], losses=rival["losses"])
            game = words("game." + rival["game"])
            lines.append(f"  {pad(game, 12)}{pad(fit(who, 28), 30)}{score}")
        lines.append("")
        lines += [f"  {words(f'stats.best_{name}', value=value)}" for name, value in player["best"].items()]
        for win in player["quickest_wins"]:
            what = " ".join(filter(None, (words(f"game.{win['game']}"), win["variant"])))
            time = "{}:{:02}".format(*divmod(round(win["seconds"]), 60))
            lines.append(f"  {fit(words('stats.quickest', time=time, game=what), 74)}")
        if reactions := player["recent_reaction_ms"]:
            lines += ["", f"  {words('stats.chart')}", *_chart(reactions, is_ascii)]
        lines.append("")
    return lines[:-1] or [words("stats.none")]


def _chart(values: list[int], is_ascii: bool) -> list[str]:
    top, bars = max(*values, 1), " ...::::#" if is_ascii else _BARS
    eighths = [max(1, round(value / top * 8 * CHART_ROWS)) for value in values]
    labels = {CHART_ROWS - 1: f"{top} ms", 0: "0"}
    return [
        f"  {labels.get(row, ''):>9} "
        + " ".join(bars[max(0, min(8, height - 8 * row))] for height in eighths)
        for row in reversed(range(CHART_ROWS))
    ]
