"""Solving questions, grading answers, and voting among responses."""
