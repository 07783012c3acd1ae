"""What the racing games share: the cards, a play, late keys and fumbles, and the table's drawing."""
