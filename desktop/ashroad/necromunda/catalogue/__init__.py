"""Profiles and prices: what a gang can hire and buy."""
