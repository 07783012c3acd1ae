"""The authoritative side: who is connected, the match, and the table that routes between them."""
