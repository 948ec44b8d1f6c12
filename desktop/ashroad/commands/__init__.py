"""Vehicle Commands: one page of a miniatures game. What the page does not settle is asked of the table."""
