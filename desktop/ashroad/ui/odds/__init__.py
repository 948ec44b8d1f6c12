"""Odds in the dice dialog, and the Odds screen."""
