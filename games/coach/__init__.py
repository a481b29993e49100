"""Hint, Review, Can you find it? and Try from here."""
