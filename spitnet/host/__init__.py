"""The host. Read `gathering`, `match`, `table`, a policy (`line` or `arena`), and then `host`."""
