"""Which commands there are, what each takes, and their help."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Final

import click

from spitnet import __version__
from spitnet.cli.options import LOOK, NEW_PARTY, NEW_TABLE, PLAY, options
from spitnet.games.registry import GAMES
from spitnet.text.problem import WrongInput
from spitnet.text.words import Words

COMMANDS: Final = {
    "host": ("port", "bind", "no-web", "watch", "private", *NEW_TABLE, "name", *PLAY, *LOOK),
    "party": (
        "minutes",
        "people",
        "results",
        "port",
        "bind",
        "no-web",
        "private",
        *NEW_PARTY,
        "name",
        "headless",
        "speed",
        *LOOK,
    ),
    "join": ("search", "code", "queue", "name", *PLAY, *LOOK),
    "watch": ("search", "code", "name", "headless", *LOOK),
    "hotseat": (*NEW_TABLE, "name", "names", *PLAY, *LOOK),
    "solo": (*NEW_TABLE, "name", *PLAY, *LOOK),
    "daily": ("date", "level", "name", *PLAY, *LOOK),
    "resume": ("port", "bind", "no-web", "level", "results", *PLAY, *LOOK),
    "replay": ("json", "speed", *LOOK),
    "stats": ("json", *LOOK),
    "rules": ("game", *LOOK),
    "tutorial": ("name", *LOOK),
}
EXAMPLES: Final = {
    "spitnet": ("", "solo --level 3"),
    "host": ("host --name Ann", "host --game mudpig --players 4 --bots 1"),
    "party": ("party", "party --game mudpig --minutes 15 --results class.json"),
    "join": ("join", "join 192.168.1.5"),
    "watch": ("watch", "watch 192.168.1.5"),
    "hotseat": ("hotseat --names Ann,Bo --rounds 3",),
    "solo": ("solo --level 3", "solo --game mudpig --players 4 --mode full"),
    "daily": ("daily", "daily --date 2026-01-31"),
    "resume": ("resume",),
    "replay": ("replay", "replay final.spitnet --json"),
    "stats": ("stats --json",),
    "rules": ("rules mudpig",),
    "tutorial": ("tutorial --lang zh",),
}
MENU_OPTIONS: Final = ("name", "search", "port", "bind", "no-web", *LOOK)


class _Group(click.Group):
    """Makes a command only when it is asked for, as making them all would delay the first screen."""

    make: Callable[[str], click.Command]

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS and not ctx.resilient_parsing:
            raise WrongInput("cli.no_command", name=cmd_name)
        return self.make(cmd_name) if cmd_name in COMMANDS else None


def _context_in(words: Words) -> type[click.Context]:
    """Puts click's own headings in the player's language."""

    class Formatter(click.HelpFormatter):
        def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
            super().write_usage(prog, args, words("cli.usage"))

        def write_heading(self, heading: str) -> None:
            translated = {"Options": words("cli.options"), "Commands": words("cli.commands")}
            super().write_heading(translated.get(heading, heading))

    class Context(click.Context):
        formatter_class = Formatter

    return Context


def command_line(words: Words, run: Callable[..., None]) -> click.Group:
    arguments = {
        "join": [click.Argument(["address"], required=False)],
        "watch": [click.Argument(["address"], required=False)],
        "replay": [click.Argument(["file"], required=False, type=click.Path(path_type=Path, readable=False))],
        "rules": [
            click.Argument(["of"], required=False, type=click.Choice(list(GAMES), case_sensitive=False))
        ],
    }

    def described(name: str, params: list[click.Parameter]) -> dict[str, Any]:
        examples = "\n".join(f"  spitnet {example}".rstrip() for example in EXAMPLES[name])
        return {
            "name": name,
            "callback": run,
            "params": params,
            "help": words(f"command.{name}"),
            "epilog": f"\b\n{words('cli.examples')}\n{examples}",
            "add_help_option": False,
            "context_settings": {"allow_extra_args": True, "max_content_width": 100},
        }

    def finished(command: click.Command) -> click.Command:
        command.context_class = _context_in(words)
        click.version_option(__version__, message="spitnet %(version)s", help=words("option.version"))(
            command
        )
        return click.help_option("-h", "--help", help=words("option.help"))(command)

    def make(name: str) -> click.Command:
        params = [*arguments.get(name, []), *options(words, *COMMANDS[name])]
        return finished(click.Command(**described(name, params), short_help=words(f"command.{name}")))

    group = _Group(**described("spitnet", options(words, *MENU_OPTIONS)), invoke_without_command=True)
    group.make = make
    finished(group)
    return group


def misuse(error: click.UsageError, words: Words) -> WrongInput:
    command = error.ctx.command_path if error.ctx else "spitnet"
    if isinstance(error, click.NoSuchOption):
        return WrongInput("cli.no_option", option=error.option_name, command=command)
    if isinstance(error, click.BadOptionUsage):
        return WrongInput("cli.no_value", option=error.option_name, command=command)
    if isinstance(error, click.BadParameter):
        return WrongInput("cli.no_game", allowed=", ".join(GAMES))
    return WrongInput("cli.misuse", detail=error.format_message(), command=command)
