"""The host. Read `gathering`, `match`, `line` and then `host`, which joins them to the connections."""
