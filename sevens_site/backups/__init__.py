"""Copies of the database: making them, restoring them, and deleting them in time.

Every copy is a SQLite file, whichever database it is of. So it restores into either, and needs no
pg_dump of the server's own version.
"""
