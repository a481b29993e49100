"""How long copies of the database are kept, and when a back-up is due."""

import os
from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from sevens_site.backups import copies, databases, upkeep
from tests.tables import soup

pytestmark = pytest.mark.django_db(transaction=True)

EVERY_KIND = [
    "backups/sevens-2020-01-01-030000.sqlite3",
    "backups/sevens-2020-01-01-030000.backup",
    "backups/sevens-2020-01-01-030000.dump",
    "backups/before-upgrade-2020-01-01-40.sqlite3",
    "backups/replaced-2020-01-01-030000-ab12.backup",
    "backups/sevens-draft-k3x_9q2a/",
    "sevens-draft-k3x_9q2a/",
    "replaced-k3x_9q2a/",
]


@pytest.fixture(autouse=True)
def left(settings, tmp_path):
    """Leaves a file or a folder of some age in the data folder."""
    settings.DATA_DIR, settings.SEVENS_BACKUP_DIR = tmp_path, tmp_path / "backups"
    settings.SEVENS_BACKUP_DIR.mkdir()

    def leave(name, **age):
        path = tmp_path / name
        if name.endswith("/"):
            path.mkdir()
            (path / "sevens.sqlite3").touch()
        else:
            path.touch()
        then = (timezone.now() - timedelta(**age)).timestamp()
        os.utime(path, (then, then))
        return path

    return leave


@pytest.mark.parametrize("name", EVERY_KIND)
def test_no_copy_outlives_seven_days(left, name):
    copy = left(name, days=6, hours=23)
    upkeep.do_what_is_due(nightly=False)
    assert copy.exists()
    earlier = copy.stat().st_mtime - 55 * 60
    os.utime(copy, (earlier, earlier))
    upkeep.do_what_is_due(nightly=False)
    assert not copy.exists()


def test_many_back_ups_push_none_out_and_other_files_stay(left):
    week = [left(f"backups/sevens-2020-01-0{day}-030000.sqlite3", days=day) for day in range(1, 7)]
    manual = [left(f"backups/sevens-2020-01-08-12000{n}.sqlite3", seconds=n) for n in range(9)]
    own = [left(name, days=99) for name in ("backups/sevens-mine.sqlite3", "replaced-by-me.txt")]
    upkeep.do_what_is_due(nightly=True)
    assert all(path.exists() for path in week + manual + own)


def test_the_last_back_up_goes_only_when_there_is_a_new_one(left, monkeypatch):
    last = left(EVERY_KIND[0], days=30)
    with monkeypatch.context() as lost:
        lost.setattr(databases, "tables", lambda database: [])
        with pytest.raises(CommandError):
            upkeep.do_what_is_due(nightly=False)
    assert copies.back_ups() == [last]
    upkeep.do_what_is_due(nightly=False)
    (new,) = copies.back_ups()
    assert new != last


def test_nothing_is_deleted_beside_a_database_that_is_lost(left, monkeypatch):
    only = left("replaced-k3x_9q2a/", days=30)
    monkeypatch.setattr(databases, "tables", lambda database: [])
    upkeep.do_what_is_due(nightly=False)
    assert only.exists()


@pytest.mark.parametrize(
    ("hour", "hours_ago", "made"), [(2, 22, 0), (2, 24, 1), (4, 2, 1), (15, 11, 0), (15, 13, 1)]
)
def test_one_is_due_if_there_is_none_since_three(left, monkeypatch, hour, hours_ago, made):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2020, 1, 2, hour, tzinfo=UTC))
    left(EVERY_KIND[0], hours=hours_ago)
    upkeep.do_what_is_due(nightly=True)
    assert len(copies.back_ups()) == 1 + made


def test_the_health_check_and_staff_are_told_of_the_last_back_up(left, admin_client):
    def shown():
        return soup(admin_client.get("/admin/status/")).select("#figures td")[-1].text

    left("backups/sevens-draft-k3x_9q2a/", hours=0)
    assert shown() == "None yet"
    with pytest.raises(CommandError, match="no back-up yet"):
        call_command("backup", "--check")

    made = copies.made_at(left(EVERY_KIND[0], hours=27))
    assert shown() == f"{made:%Y-%m-%d %H:%M} UTC"
    with pytest.raises(CommandError, match=shown()):
        call_command("backup", "--check")

    call_command("backup")
    assert shown() in call_command("backup", "--check")
