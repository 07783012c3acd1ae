"""A daily round's result, as lines to paste into a chat. They name no card and no person."""

from datetime import date

from spitnet.text.words import Words, minutes_and_seconds


def daily_lines(
    words: Words,
    day: date,
    run: int | None,
    *,
    level: int,
    won: bool,
    margin: int | None,
    seconds: int,
    reaction_ms: int | None,
) -> list[str]:
    """Practice has no `run`."""
    how = "resigned" if margin is None else "won" if won else "lost"
    facts = [words(f"daily.{how}", margin=margin, time=minutes_and_seconds(seconds))]
    facts += [words("daily.reaction", ms=reaction_ms)] * (reaction_ms is not None)
    last = words("daily.practice") if run is None else words("daily.run", days=days(words, run))
    return [words("daily.title", day=day, level=level), words("stats.comma").join(facts), last]


def days(words: Words, count: int) -> str:
    return words("daily.one_day") if count == 1 else words("daily.days", count=count)


def deal_name(words: Words, day: date, is_practice: bool) -> str:
    return words("daily.practice_deal" if is_practice else "daily.deal", day=day)
