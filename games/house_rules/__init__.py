"""Rules that a family shares by a link, and that an account keeps by name."""
