"""Sevens as a user installs it. Not named test_*, since it needs the index: `make test-wheel`."""

import os
import subprocess
import sys
import tomllib
import venv

import pytest
from packaging.requirements import Requirement

from tests.remote import play_out
from tests.server import ROOT, Server
from tests.servers.play import PASSWORD
from tests.tables import soup

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def built(folder):
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
    return next(folder.glob("sevens-*.whl"))


def cloned(folder):
    return f"git+{ROOT.as_uri()}"


def lowest(folder):
    """The least that pyproject.toml allows of each dependency."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    pins = [
        f"{each.name}=={bound.version}"
        for each in map(Requirement, project["dependencies"])
        for bound in each.specifier
        if bound.operator in (">=", "==")
    ]
    assert len(pins) == len(project["dependencies"])
    (folder / "lowest.txt").write_text("\n".join(pins))
    return built(folder)


def files_in(folder):
    return {
        path: path.stat().st_mtime_ns
        for path in folder.rglob("*")
        if path.is_file() and path.suffix not in {".pyc", ".nbi", ".nbc"}
    }


@pytest.mark.parametrize("source", [built, cloned, lowest])
def test_it_serves_a_whole_game_against_hard(source, tmp_path, remote):
    environment, elsewhere, home = tmp_path / "env", tmp_path / "elsewhere", tmp_path / "home"
    elsewhere.mkdir()
    venv.create(environment, symlinks=True)
    pins = tmp_path / "lowest.txt" if source is lowest else ROOT / "constraints.txt"
    install = ["install", "--no-compile", "-c", pins, source(tmp_path)]
    subprocess.run([*PIP, "--python", environment, *install], check=True, cwd=elsewhere)
    as_installed = files_in(environment)

    server = Server(tmp_path, [environment / "bin" / "sevens"], elsewhere)
    server.env = {"PATH": os.environ["PATH"], "HOME": str(home), "SEVENS_CPU_DELAY": "0"}
    made = server.manage(
        *("createsuperuser", "--no-input", "--username", "boss", "--email", "boss@example.com"),
        DJANGO_SUPERUSER_PASSWORD=PASSWORD,
    )
    assert made.returncode == 0, made.stderr

    with server:
        person = remote(server=server)
        person.send("/accounts/login/", login="boss", password=PASSWORD)
        started = person.send("/", players=4, level="hard", preset="standard")
        person.key = started.headers["location"].split("/")[2]
        person.patience = 300  # Hard has to compile first
        play_out([person.connect()])

        replay = soup(person.http.get("/history/")).select_one(
            "main a[href*='/replay/'][href$='/']"
        )
        assert person.http.get(replay["href"] + "preview.png").status_code == 200
        assert "基本のルール" in person.http.get("/rules/", headers={"Accept-Language": "ja"}).text
        for path in ("/", "/rules/", "/admin/", f"/table/{person.key}/", replay["href"]):
            page = person.http.get(path)
            assert page.status_code == 200, path
            assets = soup(page).select("script[src], link[href^='/static/']")
            assert assets
            for tag in assets:
                assert person.http.get(tag.get("src") or tag["href"]).status_code == 200, tag

    # A CPU that fails falls back to any legal move, so only the log shows that Hard really played.
    assert "Traceback" not in server.output()
    assert list(home.rglob("sevens/sevens.sqlite3"))
    assert files_in(environment) == as_installed
    assert not list(elsewhere.iterdir())
