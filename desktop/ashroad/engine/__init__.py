"""Dice, requests, steps and the runners that play them. It knows no game."""
