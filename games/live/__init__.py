"""A table while people are at it: its page and socket, the runner, presence, and periodic work."""
