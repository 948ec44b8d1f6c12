"""The widget kit: plain values in, painted from the theme, and knowing no game."""
