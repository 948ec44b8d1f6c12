"""A gang between battles: its roster, what it is worth, and the changes that a player can make."""
