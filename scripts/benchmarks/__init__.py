"""Measurements of the installed program. Each is a ratio, or a count, within one run."""
