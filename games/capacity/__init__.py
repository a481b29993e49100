"""What one server can do at once: its threads, visitors' turns on them, and limits."""
