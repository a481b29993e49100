"""A player's record. Nothing is cached: rows move between players when a guest logs in."""
