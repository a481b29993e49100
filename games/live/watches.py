"""Quick checks that every process makes twice a second, for what cannot wait for a chore's turn.

Two processes may make one at the same moment, so each must lock whatever it changes.
"""

import logging
import time
from collections.abc import Callable

from django import db

logger = logging.getLogger(__name__)

SECONDS = 0.5

watches: list[Callable[[], object]] = []


def keep_watching() -> None:
    while True:
        time.sleep(SECONDS)
        for watch in watches:
            try:
                watch()
            except db.Error as error:
                logger.warning("A watch could not use the database: %s", error)
                time.sleep(5)
            except Exception:
                logger.exception("A watch failed")
                time.sleep(5)
            finally:
                db.close_old_connections()
