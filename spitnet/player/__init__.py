"""This machine's players: seats, their controls and bots, a guest's link, and the step that runs them."""
