"""Checking the reasons that a text gives for its links: laws of arithmetic, and operations on both sides."""
