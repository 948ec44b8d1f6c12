"""What a player does to a gang. Each verb is one named operation, with a line in the history."""
