"""The daily deal: the same cards and the same opponents for everyone."""
