"""Bringing gangs into a campaign, and taking them out."""
