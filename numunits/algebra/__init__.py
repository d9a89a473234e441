"""Deciding identities and consequences: exact evaluation at seeded points, and small bounded polynomials."""
