"""File formats, one module each, and the step from what a file states to a roster."""
