"""Applying a battle's results, and each gang's post-battle errands."""
