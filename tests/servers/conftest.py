import shutil

import pytest

from tests.services import Postgres, Redis, postgres_programs


@pytest.fixture(scope="session")
def postgres():
    if not postgres_programs():
        pytest.skip("PostgreSQL is not installed")
    with Postgres(fsync=False) as running:
        yield running


@pytest.fixture(scope="session")
def redis():
    if not shutil.which("redis-server"):
        pytest.skip("no redis-server on PATH")
    with Redis() as running:
        yield running
