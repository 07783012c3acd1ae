"""Failures that a player can do something about."""


class Problem(Exception):
    """Names a sentence in the catalogue, so that any layer can fail without knowing the language."""

    exit_status = 1

    def __init__(self, key: str, /, **facts: object) -> None:
        super().__init__(key, facts)
        self.key = key
        self.facts = facts


class WrongInput(Problem):
    """The call, or a file that it names, is at fault."""

    exit_status = 2


class Remark(Problem):
    """Worth a moment on the screen, and no more."""
