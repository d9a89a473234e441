"""Listing and searching the units, and showing one across the eras."""
