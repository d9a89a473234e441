"""Warnings of what a solution leaves out: numbers from nowhere, and steps that do too much at once."""
