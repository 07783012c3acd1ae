"""The command line, and the one place where a failure becomes a sentence and an exit status."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Final

import click

from spitnet import __version__
from spitnet.cli.options import LOOK, NEW_TABLE, PLAY, options
from spitnet.text.choices import GAME_NAMES, LANGUAGES
from spitnet.text.problem import Problem, WrongInput
from spitnet.text.words import Words, language_of

COMMANDS: Final = {
    "host": ("port", "bind", *NEW_TABLE, "name", *PLAY, *LOOK),
    "join": ("search", "name", *PLAY, *LOOK),
    "hotseat": (*NEW_TABLE, "name", *PLAY, *LOOK),
    "solo": (*NEW_TABLE, "name", *PLAY, *LOOK),
    "resume": ("port", "bind", "level", *PLAY, *LOOK),
    "replay": ("json", "speed", *LOOK),
    "stats": ("json", *LOOK),
    "rules": ("game", *LOOK),
    "tutorial": ("name", *LOOK),
}
EXAMPLES: Final = {
    "spitnet": ("", "solo --level 3"),
    "host": ("host --name Ann", "host --game mudpig --players 4 --bots 1"),
    "join": ("join", "join 192.168.1.5"),
    "hotseat": ("hotseat --rounds 3",),
    "solo": ("solo --level 3", "solo --game mudpig --players 4 --mode full"),
    "resume": ("resume",),
    "replay": ("replay final.spitnet", "replay final.spitnet --json"),
    "stats": ("stats --json",),
    "rules": ("rules mudpig",),
    "tutorial": ("tutorial --lang zh",),
}
MENU_OPTIONS: Final = ("name", "search", "port", "bind", *LOOK)


class Call:
    """One run of the program. Its language firms up as the locale, the flags and the settings are read."""

    def __init__(self, arguments: Sequence[str]) -> None:
        joined = " ".join(arguments).lower().replace("--lang=", "--lang ") + " "
        asked = next((language for language in LANGUAGES if f"--lang {language} " in joined), None)
        self.words = Words(asked or language_of(os.environ))

    def run(self, /, **given: Any) -> None:
        context = click.get_current_context()
        if context.invoked_subcommand is None:
            # Imports make no garbage, so collecting during them, or looking at them later, is wasted.
            gc.disable()
            from spitnet.cli import commands

            gc.freeze()
            gc.enable()
            inherited = context.parent.params if context.parent else {}
            values = {
                name: value for name, value in [*inherited.items(), *given.items()] if value is not None
            }
            commands.run(self, context.command.name or "", values)


def command_line(call: Call) -> click.Group:
    words = call.words
    arguments = {
        "join": [click.Argument(["address"], required=False)],
        "replay": [click.Argument(["file"], type=click.Path(path_type=Path, readable=False))],
        "rules": [
            click.Argument(["of"], required=False, type=click.Choice(GAME_NAMES, case_sensitive=False))
        ],
    }

    def described(name: str, params: list[click.Parameter]) -> dict[str, Any]:
        examples = "\n".join(f"  spitnet {example}".rstrip() for example in EXAMPLES[name])
        return {
            "name": name,
            "callback": call.run,
            "params": params,
            "help": words(f"command.{name}"),
            "epilog": f"\b\n{words('cli.examples')}\n{examples}",
            "context_settings": {"help_option_names": ["-h", "--help"], "max_content_width": 100},
        }

    group = click.Group(**described("spitnet", options(words, *MENU_OPTIONS)), invoke_without_command=True)
    for name, offered in COMMANDS.items():
        params = [*arguments.get(name, []), *options(words, *offered)]
        group.add_command(click.Command(**described(name, params), short_help=words(f"command.{name}")))
    for command in group, *group.commands.values():
        click.version_option(__version__, message="spitnet %(version)s", help=words("option.version"))(
            command
        )
    return group


def _misuse(error: click.UsageError, words: Words) -> WrongInput:
    command = error.ctx.command_path if error.ctx else "spitnet"
    if isinstance(error, click.NoSuchOption):
        return WrongInput("cli.no_option", option=error.option_name, command=command)
    if isinstance(error, click.MissingParameter):
        return WrongInput("cli.no_file", command=command)
    if isinstance(error, click.BadOptionUsage):
        return WrongInput("cli.no_value", option=error.option_name, command=command)
    if isinstance(error, click.BadParameter):
        return WrongInput("cli.no_game", allowed=", ".join(GAME_NAMES))
    return WrongInput("cli.misuse", detail=error.format_message(), command=command)


def _attempt(call: Call) -> Problem | None:
    try:
        command_line(call).main(prog_name="spitnet", standalone_mode=False)
        sys.stdout.flush()
    except Problem as problem:
        return problem
    except click.UsageError as error:
        return _misuse(error, call.words)
    except Exception as error:
        if isinstance(error, click.Abort | BrokenPipeError):
            raise
        import logging

        logging.getLogger("spitnet").info("internal error", exc_info=error)
        return Problem("internal", error=f"{type(error).__name__}: {error}"[:200])
    return None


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
        if problem.exit_status != 130:
            with suppress(OSError):  # the window may have gone
                print(call.words.explain(problem), file=sys.stderr, flush=True)
        sys.exit(problem.exit_status)
