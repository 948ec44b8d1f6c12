"""Builds the self-contained app and its installers. None of this is part of the app."""
