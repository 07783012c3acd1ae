"""The running program, on trio: the loop at a table, and the menus. It gives the pure layers their I/O."""
