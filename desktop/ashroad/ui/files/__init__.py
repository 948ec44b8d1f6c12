"""The File menu: making, opening, copying and restoring campaigns."""
