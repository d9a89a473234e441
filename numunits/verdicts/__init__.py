"""Judging claims, and reporting the verdicts."""
