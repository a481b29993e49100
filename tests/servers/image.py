"""The real Dockerfile, built by buildah on a fresh Debian. It needs root: `make test-image`."""

import os
import re
import ssl
import subprocess
from contextlib import suppress

import psutil
import pytest

from tests.remote import play_out
from tests.server import ROOT, Server

DOCKERFILE = ROOT / "deploy" / "Dockerfile"


class Contained(Server):
    def stop(self):
        inside = psutil.Process(self.process.pid).children(recursive=True)
        super().stop()
        for process in inside:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        psutil.wait_procs(inside, 10)


@pytest.fixture
def in_the_image(tmp_path):
    """How a command starts, to run in it with the data in a volume."""
    buildah = ["buildah", "--storage-driver=vfs", f"--root={tmp_path / 'images'}"]
    buildah.append(f"--runroot={tmp_path / 'run'}")

    def run(*args):
        return subprocess.check_output([*buildah, *args], cwd=ROOT, text=True).strip()

    # No image is pulled. The base trusts what this computer does, as a package proxy may need.
    suite = re.search(r"BASE=debian:(\w+)", DOCKERFILE.read_text())[1]
    trusted, ours = "/usr/local/share/ca-certificates", ssl.get_default_verify_paths().cafile
    hook = f'--customize-hook=install -D -m 644 {ours} "$1{trusted}/host.crt"'
    base = tmp_path / "base.tar"
    subprocess.run(["mmdebstrap", "--quiet", "--variant=minbase", hook, suite, base], check=True)
    run("add", empty := run("from", "scratch"), base, "/")
    run("commit", "--rm", empty, "base")
    build = ["bud", "--isolation=chroot", "--pull-never", "--build-arg=BASE=base", "--tag=sevens"]
    run(*build, f"--file={DOCKERFILE}", ".")
    container = run("from", "--pull-never", "sevens")
    # Docker gives a new volume the owner of the image's folder.
    inside = [*buildah, "run", "--isolation=chroot"]
    owner = subprocess.check_output([*inside, container, "stat", "-c%u", "/data"], text=True)
    for volume in "data", "backups":
        (tmp_path / volume).mkdir()
        os.chown(tmp_path / volume, int(owner), -1)
    yield [
        *inside,
        *("--env", "SEVENS_CPU_DELAY=0"),
        f"--volume={tmp_path / 'data'}:/data",
        f"--volume={tmp_path / 'backups'}:/backups",
        *(container, "--"),
    ]
    run("rm", "--all")
    run("rmi", "--all")


def test_the_image_plays_restarts_and_restores(in_the_image, tmp_path, remote):
    def inside(*command):
        return subprocess.check_output([*in_the_image, *command], text=True).strip()

    def compiled():
        return {path: path.stat().st_mtime_ns for path in (tmp_path / "data").rglob("*.nbc")}

    def play_against_hard():
        started = person.send("/", players=4, level="hard", preset="standard")
        person.key, person.patience = started.headers["location"].split("/")[2], 300
        play_out([person.connect()])
        assert "Traceback" not in server.output()

    assert inside("id", "-un") == "sevens"
    server = Contained(tmp_path, [*in_the_image, "sevens"])
    server.env = {"PATH": os.environ["PATH"], "SEVENS_DATA_DIR": str(tmp_path / "data")}
    with server:
        person = remote(server=server)
        play_against_hard()
        check = re.search(r"- (import urllib.*)", (ROOT / "deploy/compose.yaml").read_text())[1]
        inside("python", "-c", check.replace("8000", str(server.port)))
        inside("sevens", "backup")
        inside("sevens", "backup", "--check")
    at_first = compiled()
    assert at_first
    with server:
        play_against_hard()
    assert compiled() == at_first

    (copy,) = (tmp_path / "backups").iterdir()
    subprocess.run([*in_the_image, "sevens", "restore", "-"], input=copy.read_bytes(), check=True)
    with server:
        assert len(person.http.get("/accounts/guest/data/").json()["games"]) == 1
