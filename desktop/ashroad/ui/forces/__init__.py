"""The screens of the Vehicle Commands game."""
