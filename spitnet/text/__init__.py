"""Everything that a player reads, in every language. Pure."""
