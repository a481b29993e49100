"""Django's database sessions, with a check on the cookie's text and a cheap renewal."""

from datetime import datetime, timedelta
from typing import Any

from django.contrib.sessions.backends import db
from django.db import DatabaseError

RENEW_EVERY = timedelta(days=1)


class SessionStore(db.SessionStore):
    _expires_at: datetime | None = None  # known once the session has been read

    def __init__(self, session_key: str | None = None) -> None:
        # PostgreSQL fails a query with a NUL in it.
        super().__init__(session_key if session_key and session_key.isalnum() else None)

    def renew(self) -> bool:
        """Whether its life began again. Unlike a save, this cannot undo another request's."""
        if self._expires_at is None or self.modified:
            return False
        until = self.get_expiry_date()
        if until - self._expires_at < RENEW_EVERY:
            return False
        try:
            return bool(self.model.objects.filter(pk=self.session_key).update(expire_date=until))
        except DatabaseError:  # a full disk must not spoil the page, and the next one tries again
            return False

    def _get_session_from_db(self) -> Any:
        row = super()._get_session_from_db()  # type: ignore[misc]
        self._expires_at = row and row.expire_date
        return row
