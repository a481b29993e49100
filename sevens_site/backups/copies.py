"""Making a copy of the live database, and finding those that Sevens has made."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from django import db
from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone

from sevens_site.backups import databases, rows

FAILURES = OSError, sqlite3.Error, db.Error
# Exact, since the folder may hold the operator's own files too.
DAY = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"
BACK_UPS, SET_ASIDE = f"sevens-{DAY}-??????.*", "replaced-????????"
OTHERS = f"before-upgrade-{DAY}-*", f"replaced-{DAY}-*"
DRAFTS = "sevens-draft-*"


def back_up() -> Path:
    return keep(f"sevens-{stamp()}")


def stamp() -> str:
    return f"{timezone.now():%Y-%m-%d-%H%M%S}"


def keep(name: str) -> Path:
    """Copy the live database into the back-up folder."""
    # A copy of PostgreSQL has only rows, and must not be mistaken for a database to serve.
    suffix = "sqlite3" if databases.live().vendor == "sqlite" else "backup"
    file: Path = settings.SEVENS_BACKUP_DIR / f"{name}.{suffix}"
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise CommandError(f"Cannot write {file}: {error}") from None
    save(file)
    return file


def save(file: Path) -> None:
    """Safe while people play. The file appears only once it is whole and checked."""
    live = databases.live()
    try:
        if "games_table" not in databases.tables(live):
            raise CommandError("The database is not Sevens’, or is empty. Nothing was backed up.")
        with draft_in(file.parent) as draft:
            with closing(sqlite3.connect(draft)) as copy:
                if live.vendor == "sqlite":
                    live.connection.backup(copy)
                    copy.execute("PRAGMA journal_mode=DELETE")  # one self-contained file
                else:
                    rows.export(live, copy)
                check(copy)
            draft.replace(file)
    except FAILURES as error:
        raise CommandError(f"Cannot write {file}: {error}") from None


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=DRAFTS.rstrip("*"), dir=folder) as scratch:
        draft = Path(scratch, "draft")
        draft.touch(mode=0o600)  # it will hold password hashes and live deals
        yield draft


def check(copy: sqlite3.Connection) -> None:
    copy.execute("SELECT 1 FROM games_table, django_migrations LIMIT 1").fetchall()
    if copy.execute("PRAGMA quick_check").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("the database is damaged")


def set_aside(file: Path) -> Path:
    """With its write-ahead log, which would otherwise be applied to the next file of that name."""
    folder = Path(tempfile.mkdtemp(prefix="replaced-", dir=settings.DATA_DIR))
    for end in "", "-wal", "-shm", "-journal":
        if (part := file.with_name(file.name + end)).exists():
            part.rename(folder / part.name)
    return folder / file.name


def back_ups() -> list[Path]:
    return list(settings.SEVENS_BACKUP_DIR.glob(BACK_UPS))


def restorable() -> list[Path]:
    found = [*back_ups(), *settings.DATA_DIR.glob(f"{SET_ASIDE}/sevens.sqlite3")]
    return found + [file for each in OTHERS for file in settings.SEVENS_BACKUP_DIR.glob(each)]


def everything() -> set[Path]:
    """Every file and folder that holds a copy, or what a crash left of one."""
    folder, data = settings.SEVENS_BACKUP_DIR, settings.DATA_DIR
    found = {path for each in (BACK_UPS, DRAFTS, *OTHERS) for path in folder.glob(each)}
    return found | {*data.glob(SET_ASIDE), *data.glob(DRAFTS)}


def made_at(copy: Path) -> datetime:
    return datetime.fromtimestamp(copy.stat().st_mtime, UTC)


def last_back_up() -> datetime | None:
    return max(map(made_at, back_ups()), default=None)
