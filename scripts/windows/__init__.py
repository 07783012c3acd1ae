"""Windows Python under wine: setting it up, and what is tried on it."""
