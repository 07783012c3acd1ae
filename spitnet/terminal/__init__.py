"""Keys in, frames out. A screen is a pure function that fills a canvas; only `device` does I/O."""
