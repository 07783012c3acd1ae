"""Sockets, on trio. They carry bytes, and know nothing of what is in them."""
