"""Checks that the pins have wheels wherever the README says that Sevens runs.

`python -m tests.platforms` needs the package index, and downloads about 2 GB.
"""

import subprocess
import sys
import tempfile
import tomllib
from itertools import product
from pathlib import Path

from packaging.requirements import Requirement

from tests.server import ROOT

PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
GLIBC = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, 35))]
# The markers' sys_platform and platform_machine, and pip's platforms.
SYSTEMS = {
    "Linux": ("linux", "x86_64", [f"{tag}_x86_64" for tag in GLIBC]),
    "Linux on Arm": ("linux", "aarch64", [f"{tag}_aarch64" for tag in GLIBC]),
    "Windows": ("win32", "AMD64", ["win_amd64"]),
    "macOS 13": ("darwin", "arm64", ["macosx_13_0_arm64"]),
    "macOS 13 on Intel": ("darwin", "x86_64", ["macosx_13_0_x86_64"]),
}
# Numba's last release for Intel Macs is older than Python 3.14.
SUPPORTED = [
    (system, python)
    for system, python in product(SYSTEMS, PYTHONS)
    if "Intel" not in system or python < "3.14"
]


def pins(system, python):
    """pip judges markers by the computer that it runs on, whatever --platform says."""
    platform, machine, _ = SYSTEMS[system]
    target = {"sys_platform": platform, "platform_machine": machine, "python_version": python}
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    every = [Requirement(line) for line in lines if not line.startswith("#")]
    return [pin for pin in every if not pin.marker or pin.marker.evaluate(target)]


def download(system, python, folder):
    constraints = Path(folder, "constraints.txt")
    constraints.write_text("\n".join(f"{p.name}{p.specifier}" for p in pins(system, python)))
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary", ":all:"]
    command += [f"--platform={tag}" for tag in SYSTEMS[system][2]]
    command += ["--python-version", python, "--constraint", constraints, "--dest", folder]
    command += tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    done = subprocess.run(command, capture_output=True, text=True)
    errors = [line for line in done.stderr.splitlines() if line.startswith("ERROR")]
    print(f"{system}, Python {python}:", *errors or ["ok"], flush=True)
    return done.returncode


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(max(download(*target, scratch) for target in SUPPORTED))
