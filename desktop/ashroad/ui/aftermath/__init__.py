"""The Aftermath screen, and what it adds to a model's card."""
