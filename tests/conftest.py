import os

import pytest
from django.core.cache import cache

from tests.remote import Remote
from tests.server import Server
from tests.services import new_database


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped under CI, where every test must run: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def fresh_limits():
    """Every test client has the same address."""
    cache.clear()


def database():
    """Under `tests.on_postgres`, real servers use PostgreSQL too."""
    url = os.environ.get("SEVENS_TEST_POSTGRES")
    return {"DATABASE_URL": new_database(url)} if url else {}


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The real `sevens` command, shared by tests that leave it running."""
    with Server(tmp_path_factory.mktemp("server"), **database()) as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    """A server to stop, restart or configure: call `.start()` yourself."""
    fresh = Server(tmp_path, **database())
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
