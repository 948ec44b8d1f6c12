"""Traits, skills and gear that act only through hooks. Each is declared here and nowhere else."""
