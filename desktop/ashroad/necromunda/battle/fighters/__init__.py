"""Rules for fighters alone."""
