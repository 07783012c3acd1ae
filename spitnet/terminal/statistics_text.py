"""The statistics as lines of text, for the menu's page and for `spitnet stats`."""

from typing import Any, Final

from spitnet.terminal.canvas import fit, pad, width_of
from spitnet.terminal.daily_text import days
from spitnet.terminal.terms import term
from spitnet.text.words import Words, minutes_and_seconds

CHART_ROWS: Final = 4
_BARS: Final = " ▁▂▃▄▅▆▇█"


def statistics_lines(summary: dict[str, Any], words: Words, is_ascii: bool) -> list[str]:
    lines: list[str] = []
    if (daily := summary["daily"])["days"]:
        lines += [words("stats.daily", **{name: days(words, count) for name, count in daily.items()}), ""]
    for player in summary["players"]:
        lines += [words("stats.player", name=player["name"], **player["plain"]), *_apart(player, words), ""]
        for rival in player["opponents"]:
            who = words("stats.computer", level=rival["level"]) if rival["level"] else rival["name"]
            score = words("stats.score", **rival["plain"])
            game = words("game." + rival["game"])
            lines.append(f"  {pad(game, 12)}{pad(fit(who, 28), 30)}{score}")
            lines += [" " * 42 + line for line in _apart(rival, words)]
        lines.append("")
        lines += [
            f"  {words(f'stats.best_{name}', value=value)}"
            for name, value in player["best"].items()
            if f"stats.best_{name}" in words.catalogue
        ]
        for win in player["quickest_wins"]:
            terms = (term(words, name, value).lower() for name, value in win["variant"].items())
            what = words("stats.comma").join((words(f"game.{win['game']}"), *terms))
            time = minutes_and_seconds(round(win["seconds"]))
            lines.append(f"  {fit(words('stats.quickest', time=time, game=what), 74)}")
        if reactions := player["recent_reaction_ms"]:
            lines += ["", f"  {words('stats.chart')}", *_chart(reactions, words, is_ascii)]
        lines.append("")
    return lines[:-1] or [words("stats.none")]


def _apart(score: dict[str, Any], words: Words) -> list[str]:
    return [
        f"  {words(f'stats.{kind}', **score[kind])}"
        for kind in ("handicap", "fixed")
        if any(score[kind].values())
    ]


def _chart(values: list[int], words: Words, is_ascii: bool) -> list[str]:
    top, bars = max(*values, 1), " ...::::#" if is_ascii else _BARS
    eighths = [max(1, round(value / top * 8 * CHART_ROWS)) for value in values]
    labels = {CHART_ROWS - 1: words("stats.ms", value=top), 0: "0"}
    lines = []
    for row in reversed(range(CHART_ROWS)):
        label, slices = labels.get(row, ""), (bars[max(0, min(8, height - 8 * row))] for height in eighths)
        lines.append(f"{' ' * (11 - width_of(label))}{label} {' '.join(slices)}")
    return lines
