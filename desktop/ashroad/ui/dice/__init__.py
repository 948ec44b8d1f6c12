"""The dice dialog, which puts any game's rolls and questions to the players."""
