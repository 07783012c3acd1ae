"""Failures that a player can do something about."""


class Problem(Exception):
    """A key and some facts. Only the outermost layer turns it into a sentence and an exit status."""

    def __init__(self, key: str, /, **facts: object) -> None:
        super().__init__(key, facts)
        self.key = key
        self.facts = facts


class WrongInput(Problem):
    """The command, or a file that it names, is at fault."""


class Fatal(Problem):
    """The process must end, even from inside the menu."""


class Interrupted(Fatal):
    """Ctrl-C."""


class Remark(Problem):
    """No failure: only something to show on the screen for a moment."""


class Note(Problem):
    """No failure of this machine's: only a line for its log."""
