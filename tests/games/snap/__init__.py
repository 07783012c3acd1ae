"""A whole game from outside the package: the first to press `a` as many times as `--goal` says wins."""

from spitnet.rules.options import Option

OPTIONS = (Option("goal", range(1, 10), menu=(3, 5)),)
