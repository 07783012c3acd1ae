"""The host. Read `gathering`, `match`, `table`, `line` and then `host`, which joins them to the links."""
