"""Bots: files with `choose(view, rng)`, each run in a process of its own. It is no sandbox."""
