"""The odds that the window shows: of an action under way, and of one weapon against another."""
