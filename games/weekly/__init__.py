"""A club's deals of the week, for members who are never awake together."""
