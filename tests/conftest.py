import os
import shutil

import pytest
from django.core.cache import cache
from django.utils import translation

from games.coach import at_result
from tests.remote import Remote
from tests.server import WITHOUT_HARD, Server
from tests.services import new_database

SLOW_FOLDERS = "tests/browser/", "tests/servers/"
QUICK_ANYWAY = "test_a_whole_game[standard-phone]"


def pytest_itemcollected(item):
    """Tests in a browser or against a real server are slow."""
    is_slow = item.nodeid.startswith(SLOW_FOLDERS) or {"empty_site", "remote"} & {
        *item.fixturenames
    }
    if is_slow and item.name != QUICK_ANYWAY and item.path.name.startswith("test_"):
        item.add_marker("thorough")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped under CI, where every test must run: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def fresh_limits():
    """Every test client has the same address, and earlier tests' moves make nobody busy."""
    cache.clear()
    at_result._changes.clear()


def database():
    """Under `tests.on_postgres`, real servers use PostgreSQL too."""
    url = os.environ.get("SEVENS_TEST_POSTGRES")
    return {"DATABASE_URL": new_database(url)} if url else {}


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The real `sevens` command, shared by tests that leave it running."""
    with Server(tmp_path_factory.mktemp("server"), **database()) as running:
        yield running


@pytest.fixture(scope="session")
def empty_site(tmp_path_factory):
    """A data folder as a first start leaves it. Copying it is far quicker than migrating."""
    folder = tmp_path_factory.mktemp("empty")
    with Server(folder, WITHOUT_HARD):
        return folder / "data"


@pytest.fixture
def own_server(tmp_path, empty_site):
    """A server to stop, restart or configure: call `.start()` yourself."""
    shutil.copytree(empty_site, tmp_path / "data")
    fresh = Server(tmp_path, WITHOUT_HARD, **database())
    yield fresh
    fresh.stop()


@pytest.fixture
def remote(request):
    """Makes people who talk to a real server, and hangs them all up afterwards."""
    people = []

    def arrive(key=None, server=None):
        people.append(Remote(server or request.getfixturevalue("server"), key))
        return people[-1]

    yield arrive
    for person in people:
        person.close()


@pytest.fixture(autouse=True)
def _back_to_english():
    """A test client's request leaves its language active on this thread."""
    yield
    translation.deactivate()
