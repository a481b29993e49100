"""Putting a copy in the live database's place."""

import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from sevens_site.backups import copies, databases, rows

STANDARD_INPUT = Path("-")


def restore(file: Path) -> Path | None:
    """Returns where the old database now is, if there was one. A failure changes nothing."""
    try:
        with copies.draft_in(settings.DATA_DIR) as draft:
            _fetch(file, draft)
            with closing(sqlite3.connect(draft)) as copy:
                copies.check(copy)
                rows_only = copy.execute("PRAGMA user_version").fetchone() == (rows.ROWS_ONLY,)
            with databases.opened(draft) as source:
                if databases.is_newer(source):
                    raise CommandError(f"{file} is from a newer version of Sevens. Upgrade first.")
            if databases.live().vendor != "sqlite":
                return _into_postgresql(draft)
            return _rebuilt_into_sqlite(draft) if rows_only else _into_sqlite(draft)
    except copies.FAILURES as error:
        raise CommandError(f"Cannot restore {file}: {' '.join(str(error).split())}") from None


def _fetch(file: Path, draft: Path) -> None:
    if file == STANDARD_INPUT:
        with draft.open("wb") as copy:
            shutil.copyfileobj(sys.stdin.buffer, copy)
    else:
        shutil.copyfile(file, draft)
        # A database that was served has its newest moves here.
        if (log := Path(f"{file}-wal")).exists():
            shutil.copyfile(log, f"{draft}-wal")
    with draft.open("rb") as copy:
        if copy.read(5) == b"PGDMP":
            raise CommandError(f"{file} was made by pg_dump. Restore it with pg_restore.")


def _into_postgresql(draft: Path) -> Path | None:
    live, aside = databases.live(), None
    if databases.has_data(live):
        aside = copies.keep(f"replaced-{copies.stamp()}-{draft.parent.name[-4:]}")
    with databases.opened(draft) as source:
        rows.load(source, live)
    return aside


def _rebuilt_into_sqlite(draft: Path) -> Path | None:
    with copies.draft_in(settings.DATA_DIR) as rebuilt:
        with databases.opened(draft) as source, databases.opened(rebuilt) as target:
            rows.load(source, target)
        return _into_sqlite(rebuilt)


def _into_sqlite(draft: Path) -> Path | None:
    file = Path(databases.live().settings_dict["NAME"])
    aside = copies.set_aside(file)
    draft.rename(file)
    return aside if aside.exists() else None
