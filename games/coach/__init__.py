"""Hint, Review and Try from here."""
