"""Cutting prose, Markdown and LaTeX into tokens. Numbers and units come from the reader."""
