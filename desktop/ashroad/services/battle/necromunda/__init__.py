"""How Necromunda's rosters and catalogue come to a battle."""
