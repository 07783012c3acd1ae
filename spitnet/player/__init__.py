"""What turns a key, or a bot's choice, into a proposal. Pure."""
