"""Stepping through a finished game, played here or uploaded."""
