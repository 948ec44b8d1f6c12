"""Cards, rosters and the reference page, on paper or as a PDF."""
