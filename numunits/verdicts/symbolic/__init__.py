"""Judging links that hold names, from what earlier steps have said about them."""
