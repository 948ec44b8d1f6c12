"""Data that ships with Ashroad: the catalogue, the demo campaign and the icons."""
