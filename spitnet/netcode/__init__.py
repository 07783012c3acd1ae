"""The netcode: an authoritative host, client-side prediction, and ordering by reaction time.

It knows no game, no text and no I/O. Times and messages come in as arguments, and go out as values.
All times are microseconds. Read the files in this order:

1. `interface`: what the netcode needs to know of a game.
2. `messages`: what a seat and the host say to each other.
3. `clock`: how a key press gets its stamp.
4. `replica`: one seat's prediction, and its reconciliation with the host.
5. `arbiter`: how the host puts everybody's proposals in one order.
"""
