"""The files in deploy/: the real Caddyfile under a real Caddy, and the compose files."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from tests.accounts.test_avatars import encoded, photo
from tests.remote import TRUST, play_out
from tests.server import ROOT, eventually
from tests.servers.play import sign_up, sit_down
from tests.services import free_port

DEPLOY = ROOT / "deploy"


@pytest.fixture
def site(tmp_path, own_server):
    """With a second process that is down."""
    if not shutil.which("caddy"):
        pytest.skip("caddy is not installed")
    port, plain_port, admin_port = free_port(), free_port(), free_port()
    url, log = f"https://127.0.0.1:{port}", tmp_path / "caddy.log"
    own_server.start(SEVENS_PUBLIC_URL=url)
    # For an address that is no public name, Caddy issues the certificate itself.
    ours = f"{{\nadmin 127.0.0.1:{admin_port}\nskip_install_trust\n"
    ours += f"default_bind 127.0.0.1\nhttp_port {plain_port}\n"
    (tmp_path / "Caddyfile").write_text(ours + (DEPLOY / "Caddyfile").read_text().removeprefix("{"))
    env = {
        "HOME": str(tmp_path),
        "SEVENS_DOMAIN": f"127.0.0.1:{port}",
        "SEVENS_PROCESSES": f"127.0.0.1:{own_server.port} 127.0.0.1:{free_port()}",
    }
    with ExitStack() as stack:
        command = [shutil.which("caddy"), "run"]
        caddy = subprocess.Popen(
            command, cwd=tmp_path, env=env, stderr=stack.enter_context(log.open("w"))
        )
        stack.callback(caddy.wait)
        stack.callback(caddy.kill)
        eventually(lambda: caddy.poll() is not None or "obtained successfully" in log.read_text())
        assert caddy.poll() is None, log.read_text()
        TRUST.load_verify_locations(next(tmp_path.rglob("root.crt")))
        eventually(lambda: answers(url))
        admin = stack.enter_context(httpx.Client(trust_env=False))
        upstreams = f"http://127.0.0.1:{admin_port}/reverse_proxy/upstreams"
        yield SimpleNamespace(
            url=url,
            plain=f"http://127.0.0.1:{plain_port}",
            log=log,
            upstreams=lambda: admin.get(upstreams).json(),
        )


def answers(url):
    try:
        return httpx.get(f"{url}/healthz", verify=TRUST, trust_env=False).is_success
    except httpx.TransportError:
        return False


def test_a_whole_game_behind_caddy(site, remote, own_server):
    people = sit_down(remote, site, site, cpus=1)
    play_out(people)
    assert all(cookie.secure for cookie in people[0].http.cookies.jar)
    assert httpx.get(site.plain, trust_env=False).headers["location"].startswith("https://")
    sign_up(people[0], "Bo")
    picture = {"avatar": ("me.png", encoded(photo()) + bytes(20_000_000))}
    assert people[0].send("/accounts/profile/picture/", files=picture).status_code == 302

    own_server.stop()
    assert people[1].http.get(f"/table/{people[1].key}/").status_code in (502, 503)
    eventually(lambda: "http.log.error" in site.log.read_text())
    assert people[1].key not in site.log.read_text()


def test_a_dropped_upload_takes_no_process_out(site, own_server):
    """Caddy sends nothing to a process while it counts a failure against it."""
    port = int(site.url.rpartition(":")[2])
    head = f"POST /replay/ HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nTransfer-Encoding: chunked\r\n\r\n"
    plain = socket.create_connection(("127.0.0.1", port), timeout=30)
    with TRUST.wrap_socket(plain, server_hostname="127.0.0.1") as upload:
        upload.sendall(f"{head}5\r\nhello\r\n".encode())
        eventually(lambda: any(each["num_requests"] for each in site.upstreams()))
        # A body that breaks off fails every time. A browser that hangs up does only sometimes.
        upload.sendall(b"cut\r\n")
        assert upload.recv(12).startswith(b"HTTP/1.1 ")
    fails = {each["address"]: each["fails"] for each in site.upstreams()}
    assert fails[f"127.0.0.1:{own_server.port}"] == 0
    assert answers(site.url)


def compose(*files, **env):
    if not shutil.which("docker-compose"):
        pytest.skip("docker-compose is not installed")
    command = ["docker-compose", *(f"--file={DEPLOY / name}" for name in files)]
    done = subprocess.run(
        [*command, "config", "--format", "json"],
        env={"PATH": os.environ["PATH"], **env},
        capture_output=True,
        text=True,
    )
    return json.loads(done.stdout) if done.returncode == 0 else done.stderr


def test_the_compose_file_needs_only_a_domain():
    assert "Give your domain" in compose("compose.yaml")
    services = compose("compose.yaml", SEVENS_DOMAIN="sevens.example")["services"]
    assert services["sevens"]["environment"]["SEVENS_PUBLIC_URL"] == "https://sevens.example"
    assert [name for name, each in services.items() if each.get("ports")] == ["caddy"]
    assert {each["restart"] for each in services.values()} == {"unless-stopped"}


def test_the_second_file_gives_two_processes_the_same_settings():
    files = "compose.yaml", "compose.postgres.yaml"
    services = compose(*files, SEVENS_DOMAIN="sevens.example", POSTGRES_PASSWORD="x")["services"]
    assert services["sevens"] == services["second"]
    database = services["sevens"]["environment"]["DATABASE_URL"]
    assert services["backup"]["environment"]["DATABASE_URL"] == database
    assert services["caddy"]["environment"]["SEVENS_PROCESSES"] == "sevens:8000 second:8000"


@pytest.mark.parametrize("files", [["compose.yaml"], ["compose.yaml", "compose.postgres.yaml"]])
def test_logs_rotate_and_an_upgrade_renews_every_image(files):
    project = compose(*files, SEVENS_DOMAIN="sevens.example", POSTGRES_PASSWORD="x")
    assert project["networks"]["default"]["enable_ipv6"]
    for each in project["services"].values():
        assert each["logging"]["driver"] == "local"
        assert each["build"]["pull"]
        # Compose does not restart a container for a change to a mounted file.
        assert all(volume["type"] == "volume" for volume in each.get("volumes", []))
    caddy = project["services"]["caddy"]["build"]
    assert "COPY Caddyfile" in caddy["dockerfile_inline"]
    assert Path(caddy["context"]) == DEPLOY


def test_the_back_up_service_has_the_database_that_is_served(tmp_path):
    (tmp_path / ".env").write_text("SEVENS_DOMAIN=sevens.example\nDATABASE_URL=postgresql:///far")
    services = compose(shutil.copy(DEPLOY / "compose.yaml", tmp_path))["services"]
    assert services["backup"]["environment"]["DATABASE_URL"] == "postgresql:///far"
    for same in "environment", "volumes":
        assert services["backup"][same] == services["sevens"][same]
    assert services["backup"]["command"] == ["sevens", "backup", "--nightly"]
    assert services["backup"]["healthcheck"]["test"] == ["CMD", "sevens", "backup", "--check"]
