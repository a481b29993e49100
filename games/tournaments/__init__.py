"""Tournaments: rounds in which every table plays the same deal."""
