import subprocess
import sys


def test_nothing_that_the_site_asks_for_compiles_after_the_warm_up():
    """In a process of its own, since an earlier test may have compiled anything."""
    command = [sys.executable, "-m", "tests.engine.after_warm_up"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (0, ""), done.stderr
