"""A guided first game."""
