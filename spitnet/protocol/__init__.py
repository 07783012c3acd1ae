"""What a host and a guest agree on: messages, their encoding, and the record of a match."""
