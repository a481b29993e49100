"""Django's database sessions, which would otherwise look up any text that a cookie holds."""

from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        # PostgreSQL fails a query with a NUL in it.
        super().__init__(session_key if session_key and session_key.isalnum() else None)
