"""Having a place at a table, in a club or in a tournament: one set of rules for all three."""
