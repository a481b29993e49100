"""A seat, a club’s member and a tournament’s entrant: one set of rules for all three."""
