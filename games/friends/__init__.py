"""Opening a table for friends, and its waiting room."""
