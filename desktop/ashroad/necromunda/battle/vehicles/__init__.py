"""Rules for vehicles alone."""
