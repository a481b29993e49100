"""The deployment page's own examples, so that what is tested is what is printed."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.server import ROOT
from tests.services import postgres_programs

PAGE = (ROOT / "docs" / "deployment.md").read_text()


def block(containing):
    (found,) = (code for code in re.findall(r"```\w+\n(.*?)```", PAGE, re.S) if containing in code)
    return found


def follow(containing, server, folder, **env):
    """Run one block of shell commands with a server's settings."""
    path = [Path(sys.executable).parent, postgres_programs(), os.environ["PATH"]]
    done = subprocess.run(
        ["sh", "-ec", block(containing).replace("/var/lib/sevens", server.env["SEVENS_DATA_DIR"])],
        env=server.env | env | {"PATH": os.pathsep.join(map(str, filter(None, path)))},
        cwd=folder,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
