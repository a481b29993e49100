"""A bad or unreachable DATABASE_URL or REDIS_URL."""

import socket

import pytest


@pytest.mark.parametrize(
    ("name", "address", "said"),
    [
        ("DATABASE_URL", "mysql://me:hunter2@127.0.0.1:{}/sevens", "is not an address like"),
        ("DATABASE_URL", "postgresql://me:hunter2@127.0.0.1:port/db", "is not an address like"),
        ("DATABASE_URL", "postgresql://127.0.0.1:{}/hunter2@db/sevens", "is not an address like"),
        ("DATABASE_URL", "postgresql://me:hunter2@127.0.0.1:{}", "names no database"),
        ("DATABASE_URL", "postgresql://me:hunter2@127.0.0.1:{}/sevens", "Connection refused"),
        ("REDIS_URL", ":hunter2@127.0.0.1:{}", "is not an address like"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{}/0", "Cannot reach Redis"),
    ],
)
def test_it_gets_one_line_without_the_password(own_server, name, address, said):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # and never listens
        done = own_server.manage("--port", "0", **{name: address.format(closed.getsockname()[1])})
    assert done.returncode == 1
    (line,) = (done.stdout + done.stderr).splitlines()
    assert name in line
    assert said in line
    assert "hunter2" not in line


def test_a_database_that_does_not_exist_gets_one_line(own_server, postgres):
    done = own_server.manage("--port", "0", DATABASE_URL=postgres.url("missing"))
    (line,) = (done.stdout + done.stderr).splitlines()
    assert '"missing" does not exist' in line
