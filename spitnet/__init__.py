"""Spit and Mud Pig for the terminal. `__version__` is the only public Python name."""

__version__ = "0.1.0"
