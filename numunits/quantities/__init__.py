"""The one reader: numerals and units together, with their offsets."""
