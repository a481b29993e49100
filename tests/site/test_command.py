import socket
import subprocess
import sys

import httpx
import pytest

from tests.server import COMMAND, ROOT, Server


def run(server, *args, **env):
    return subprocess.run(
        [*COMMAND, *args], env=server.env | env, cwd=ROOT, capture_output=True, text=True
    )


def test_a_busy_port_gets_one_line(own_server):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        done = run(own_server, "--port", str(port))
    assert done.returncode == 1
    (line,) = (done.stdout + done.stderr).splitlines()
    assert f"Port {port} is already in use" in line


@pytest.mark.parametrize(
    "env", [{"SEVENS_CPU_DELAY": "soon"}, {"SEVENS_DATA_DIR": str(ROOT / "README.md" / "data")}]
)
def test_a_bad_setting_gets_one_line(own_server, env):
    done = run(own_server, "--port", "0", **env)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert next(iter(env)) in line


def test_the_secret_key_is_private_and_kept(tmp_path):
    own_server = Server(tmp_path)
    show = "from django.conf import settings as s; print(s.DEBUG, s.SECRET_KEY)"
    first = own_server.run(show)
    key = tmp_path / "data" / "secret_key"
    assert first == own_server.run(show) == f"False {key.read_text()}"
    assert sys.platform == "win32" or key.stat().st_mode & 0o077 == 0


def test_static_files_are_served_with_debug_off(server):
    for path in ("css/site.css", "django_htmx/htmx-2.min.js"):
        assert httpx.get(f"{server.url}/static/{path}").status_code == 200


def test_the_migrations_match_the_models(own_server):
    done = run(own_server, "makemigrations", "--check", "--dry-run")
    assert done.returncode == 0, done.stdout + done.stderr
