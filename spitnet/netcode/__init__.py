"""The netcode. Pure: time and bytes come in as arguments; bytes and the next deadline go out.

Read `arbiter` and `replica` first. `host` and `guest` put them at the two ends of a link.
"""
