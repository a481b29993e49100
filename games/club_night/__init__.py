"""A club's weekly time, and calling the others to its table."""
