"""Campaigns: the calendar, territories, roads, challenges and Triumphs."""
