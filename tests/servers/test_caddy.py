"""The files in deploy/: the real Caddyfile under a real Caddy, the compose files, the back-up."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from tests.accounts.test_avatars import encoded, photo
from tests.remote import TRUST, play_out
from tests.server import ROOT, Server, eventually
from tests.servers.play import sign_up, sit_down
from tests.servers.test_backups import check_restored, stand_still
from tests.services import free_port, postgres_programs

DEPLOY = ROOT / "deploy"


@pytest.fixture
def site(tmp_path, own_server):
    if not shutil.which("caddy"):
        pytest.skip("caddy is not installed")
    port, plain_port = free_port(), free_port()
    url, log = f"https://127.0.0.1:{port}", tmp_path / "caddy.log"
    own_server.start(SEVENS_PUBLIC_URL=url)
    # For an address that is no public name, Caddy issues the certificate itself.
    ours = f"{{\nadmin off\nskip_install_trust\ndefault_bind 127.0.0.1\nhttp_port {plain_port}\n"
    (tmp_path / "Caddyfile").write_text(ours + (DEPLOY / "Caddyfile").read_text().removeprefix("{"))
    env = {
        "HOME": str(tmp_path),
        "SEVENS_DOMAIN": f"127.0.0.1:{port}",
        "SEVENS_PROCESSES": f"127.0.0.1:{own_server.port} 127.0.0.1:{own_server.port}",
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
        yield SimpleNamespace(url=url, plain=f"http://127.0.0.1:{plain_port}", log=log)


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
    return json.loads(done.stdout)["services"] if done.returncode == 0 else done.stderr


def test_the_compose_file_needs_only_a_domain():
    assert "Give your domain" in compose("compose.yaml")
    services = compose("compose.yaml", SEVENS_DOMAIN="sevens.example")
    assert services["sevens"]["environment"]["SEVENS_PUBLIC_URL"] == "https://sevens.example"
    assert [name for name, each in services.items() if each.get("ports")] == ["caddy"]
    assert {each["restart"] for each in services.values()} == {"unless-stopped"}
    for each in services.values():
        assert all(Path(v["source"]).is_file() for v in each["volumes"] if v["type"] == "bind")


def test_the_second_file_gives_two_processes_the_same_settings():
    files = "compose.yaml", "compose.postgres.yaml"
    services = compose(*files, SEVENS_DOMAIN="sevens.example", POSTGRES_PASSWORD="x")
    assert services["sevens"] == services["second"]
    database = services["sevens"]["environment"]["DATABASE_URL"]
    assert services["backup"]["environment"]["DATABASE_URL"] == database
    assert "build" not in services["backup"]
    assert services["caddy"]["environment"]["SEVENS_PROCESSES"] == "sevens:8000 second:8000"


def back_up(server, folder):
    path = [Path(sys.executable).parent, postgres_programs(), os.environ["PATH"]]
    env = server.env | {"BACKUPS": str(folder), "PATH": os.pathsep.join(map(str, path))}
    return subprocess.run(["sh", DEPLOY / "backup.sh"], env=env, capture_output=True).returncode


def test_the_nightly_back_up_keeps_seven_and_can_be_restored(own_server, remote, tmp_path):
    (folder := tmp_path / "back ups").mkdir()
    for day in range(1, 9):
        (folder / f"sevens-2020-01-0{day}-030000.sqlite3").touch()
    assert back_up(Server(folder / "no database"), folder) != 0
    assert len(list(folder.glob("sevens-*"))) == 8

    person, saved = stand_still(remote, own_server.start())
    assert back_up(own_server, folder) == 0
    oldest, *others = sorted(folder.glob("sevens-*"))
    assert (oldest.name[:17], len(others)) == ("sevens-2020-01-03", 6)
    play_out([person])
    own_server.stop()
    assert own_server.manage("restore", others[-1]).returncode == 0
    check_restored(own_server.start(), person, saved)


def test_it_backs_postgresql_up_too(own_server, tmp_path, postgres):
    own_server.start(DATABASE_URL=postgres.new_database())
    assert back_up(own_server, tmp_path) == 0
    listing = [postgres_programs() / "pg_restore", "--list", next(tmp_path.glob("sevens-*.dump"))]
    assert "games_table" in subprocess.check_output(listing, text=True)
