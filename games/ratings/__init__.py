"""Ratings for accounts, from their places in rated games."""
