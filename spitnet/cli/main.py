"""The entry point, and the one place where a failure becomes a sentence and an exit status."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import click

from spitnet.cli.grammar import command_line, misuse
from spitnet.games.registry import words_in
from spitnet.terminal import locales
from spitnet.text.choices import LANGUAGES
from spitnet.text.problem import Interrupted, Problem, WrongInput
from spitnet.text.words import Words, language_of


class Call:
    """One run of the program. Its language is the locale's or the flag's, until the settings are read."""

    def __init__(self, arguments: Sequence[str]) -> None:
        joined = " ".join(arguments).lower().replace("--lang=", "--lang ") + " "
        asked = next((language for language in LANGUAGES if f"--lang {language} " in joined), None)
        self.words = words_in(asked or language_of(locales.environment()))

    def _use_words(self, words: Words) -> None:
        self.words = words

    def run(self, /, **given: Any) -> None:
        context = click.get_current_context()
        if context.args:
            raise WrongInput("cli.extra", name=context.args[0], command=context.command_path)
        if context.invoked_subcommand is None:
            gc.disable()  # imports make no garbage; `commands.run` turns it on again after them
            from spitnet.cli import commands

            inherited = context.parent.params if context.parent else {}
            values = {
                name: value for name, value in [*inherited.items(), *given.items()] if value is not None
            }
            commands.run(context.command.name or "", values, self._use_words)


def _attempt(call: Call) -> Problem | None:
    try:
        command_line(call.words, call.run).main(prog_name="spitnet", standalone_mode=False)
        sys.stdout.flush()
    except Problem as problem:
        return problem
    except click.UsageError as error:
        return misuse(error, call.words)
    except Exception as error:
        if isinstance(error, click.Abort | BrokenPipeError):
            raise
        import logging

        logging.getLogger("spitnet").info("internal error", exc_info=error)
        return Problem("internal", error=f"{type(error).__name__}: {error}"[:200])
    return None


def exit_status(problem: Problem) -> int:
    if isinstance(problem, Interrupted):
        return 130
    return 2 if isinstance(problem, WrongInput) else 1


def main() -> None:
    for stream in sys.stdout, sys.stderr:
        with suppress(AttributeError):
            stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    call = Call(sys.argv[1:])
    try:
        problem = _attempt(call)
    except (KeyboardInterrupt, click.Abort):
        sys.exit(130)
    except BrokenPipeError:  # as with `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    if problem:
        if not isinstance(problem, Interrupted):
            with suppress(OSError):  # the window may have gone
                print(call.words.explain(problem), file=sys.stderr, flush=True)
        sys.exit(exit_status(problem))
