"""Numerals in digits, English and Chinese: reading them with their offsets, and writing them."""
