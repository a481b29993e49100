"""The nightly back-up, and the end of every copy after SEVENS_BACKUP_DAYS."""

import logging
import shutil
import time
from datetime import timedelta
from typing import NoReturn

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from sevens_site.backups import copies, databases, locks

logger = logging.getLogger(__name__)

NIGHTLY_HOUR = 3  # UTC
LOOK_EVERY = timedelta(minutes=10)
OVERDUE = timedelta(hours=26)


def keep_up(*, nightly: bool) -> NoReturn:
    while True:
        try:
            do_what_is_due(nightly=nightly)
        except (CommandError, *copies.FAILURES) as error:
            logger.error("The back-ups could not be kept up: %s", error)
        finally:
            connection.close()  # a restore may replace the file meanwhile
        time.sleep(LOOK_EVERY.total_seconds())


def do_what_is_due(*, nightly: bool) -> None:
    # A look early, so that none outlives its days.
    oldest = timezone.now() - timedelta(days=settings.SEVENS_BACKUP_DAYS) + LOOK_EVERY
    expired = {copy for copy in copies.everything() if copies.made_at(copy) < oldest}
    # The last back-up goes only once there is a new one.
    is_last = bool(back_ups := copies.back_ups()) and expired.issuperset(back_ups)
    if is_last or (nightly and _missed_a_night()):
        with locks.in_turn():
            copies.back_up()
    # Beside a database that is lost, the copies are all that there is.
    if expired and databases.tables(databases.live()):
        for copy in expired:
            if copy.is_dir():
                shutil.rmtree(copy)
            else:
                copy.unlink(missing_ok=True)


def _missed_a_night() -> bool:
    now, last = timezone.now(), copies.last_back_up()
    night = now.replace(hour=NIGHTLY_HOUR, minute=0, second=0, microsecond=0)
    if night > now:
        night -= timedelta(days=1)
    return last is None or last < night
