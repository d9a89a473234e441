"""Cutting a text into regions, steps and sentences, by its characters alone."""
