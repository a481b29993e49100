"""Writes bots' files for the tests."""

import textwrap

from rules_engine.bots.bot import Bot

FIRST = "def choose(view, rng):\n    return view.legal_moves()[0]\n"


def write(folder, code=FIRST, name="mybot.py", seconds=30):
    """The time is generous, so that a busy machine causes no overrun."""
    path = folder / name
    path.write_bytes(code if isinstance(code, bytes) else textwrap.dedent(code).encode())
    return Bot(path, path.stem, seconds)


def doing(statement):
    """A bot whose line 3 is `statement`."""
    head = "import os, random, sys, time\ndef choose(view, rng):\n"
    return f"{head}    {statement}\n    return view.legal_moves()[0]\n"
