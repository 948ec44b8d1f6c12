"""The Battle screen. It shows any game through the plain views of `engine.game`."""
