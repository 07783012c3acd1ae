"""trio: one loop with one inbox, which wires the rest together and decides nothing."""
