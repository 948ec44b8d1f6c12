"""Situation files: a few models and some steps, played through the rules for their exact odds."""

from .playing import resolve

__all__ = ["resolve"]
