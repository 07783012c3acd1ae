"""What a game must provide, and the rules of the lobby, pause and rematch that wrap every game."""
