"""Runs each benchmark in this folder in a process of its own. One that misses its mark fails."""

import subprocess
import sys
from pathlib import Path

known = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)
chosen = sys.argv[1:] or known
if unknown := set(chosen) - set(known):
    sys.exit(f"No benchmark named {', '.join(sorted(unknown))}. There are: {', '.join(known)}")

missed = []
for name in chosen:
    print(f"\n== {name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"tests.bench.bench_{name}"]).returncode:
        missed.append(name)
sys.exit(f"Missed: {', '.join(missed)}" if missed else 0)
