"""Looks sentences up in one language's catalogue."""

import re
from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from typing import Final

from spitnet.text.names import printable
from spitnet.text.problem import Problem

_FACT: Final = re.compile(r"( ?)\{(\w+)\}( ?)")
_HAN: Final = "[\u3400-\u9fff]"


def _spaced(before: str, text: str, after: str) -> str:
    """Chinese sets Latin text apart with spaces, but not a Chinese name."""
    return before * (not re.match(_HAN, text)) + text + after * (not re.search(f"{_HAN}…?$", text))


class Words:
    def __init__(self, language: str = "en", more: Iterable[Mapping[str, str]] = ()) -> None:
        """`more` are the games' own sentences."""
        self.language = language
        self.catalogue: dict[str, str] = dict(import_module(f"spitnet.text.{language}").CATALOGUE)
        for sentences in more:
            self.catalogue.update(sentences)

    def __call__(self, key: str, /, **facts: object) -> str:
        sentence = self.catalogue[key]
        if not facts:
            return sentence
        texts = {name: self._text(fact) for name, fact in facts.items()}
        if self.language == "zh":
            return _FACT.sub(lambda found: _spaced(found[1], texts[found[2]], found[3]), sentence)
        return sentence.format_map(texts)

    def explain(self, problem: Problem) -> str:
        return self(problem.key, **problem.facts)

    def listed(self, items: Sequence[str], sentence: str) -> str:
        """As in "a, s or d"."""
        return (
            self(sentence, most=self("list.comma").join(items[:-1]), last=items[-1])
            if items[1:]
            else items[0]
        )

    def key_name(self, key: str) -> str:
        return self(f"key.{key}") if len(key) > 1 else key

    def _text(self, fact: object) -> str:
        if isinstance(fact, Problem):
            return self.explain(fact)
        text = str(fact)
        return text if text.isprintable() else printable(text)


def minutes_and_seconds(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def language_of(environment: Mapping[str, str]) -> str:
    """By the variables that gettext reads, in its order."""
    names = (environment.get(variable) for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return "zh" if next(filter(None, names), "").lower().startswith("zh") else "en"
