"""Judging links between numbers and quantities."""
