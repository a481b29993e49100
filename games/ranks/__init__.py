"""Ranks: ten kyu to win, and five dan to earn."""
