"""The rules of each game, behind one seam. Pure."""
