"""Putting a wrong solution right: by calculating for it, or by asking its model again."""
