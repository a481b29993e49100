"""Sharing one server between visitors: its threads, their turns, and limits."""
