"""Ashroad: an offline campaign manager and battle tracker."""
