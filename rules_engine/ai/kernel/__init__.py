"""Sevens again, on bit masks and compiled by Numba, for playing out thousands of games a move."""
