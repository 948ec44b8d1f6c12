"""Setting up, playing and keeping battles, whatever the game."""
