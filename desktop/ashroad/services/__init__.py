"""What a player does, with no Qt."""
