"""The one answer that a response commits to. Nothing here sees the value of the gold."""
