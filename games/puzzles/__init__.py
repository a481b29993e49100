"""Puzzles: the shipped ones, from easy to hard, and a player's own blunders."""
