"""Django's SQLite backend, with this process's writers in a queue.

SQLite has a waiting writer sleep and try again, so under load one can miss its turn for seconds.
"""

import threading
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_turn_to_write = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    _writing = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._in_turn)

    def _in_turn(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if not self._writing and sql.startswith(("BEGIN", "INSERT", "UPDATE", "DELETE")):
            if not _turn_to_write.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
                raise OperationalError("database is locked")
            self._writing = True
        try:
            return execute(sql, *rest)
        finally:
            self._end_turn()

    def _end_turn(self, closing: bool = False) -> None:
        if self._writing and (closing or not self.connection.in_transaction):
            self._writing = False
            _turn_to_write.release()

    def commit(self) -> None:
        try:
            super().commit()
        finally:
            self._end_turn()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._end_turn()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._end_turn(closing=True)
