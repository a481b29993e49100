"""Clubs: a family or class that keeps its score over weeks."""
