"""Shooting and close combat."""
