"""Forces of the Vehicle Commands game."""
