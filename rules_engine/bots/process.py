"""A bot's process, as the referee sees it."""

import atexit
import json
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any

from rules_engine.bots.bot import Bot, Crash, Fault, Line, Overrun, printable
from rules_engine.moves import Move
from rules_engine.view import View

SECONDS_TO_LOAD = 10.0
# The process times itself. These are for one that fails to: at a move, and at its start,
# when it may also have to compile Hard.
GRACE, GRACE_AT_START = 5.0, 120.0

_running: set[subprocess.Popen[bytes]] = set()


class BotProcess:
    """It starts when it is first needed, and again after it has died."""

    def __init__(self, bot: Bot, is_heard: bool = False) -> None:
        self._bot, self._is_heard = bot, is_heard
        self._seconds_to_load = max(SECONDS_TO_LOAD, bot.seconds)
        self._process: subprocess.Popen[bytes] | None = None
        self._turns_sent: int | None = None  # None until it is loaded for this game

    def new_game(self) -> None:
        self._turns_sent = None

    def load(self) -> None:
        """Run its file afresh, or raise a Fault."""
        grace = GRACE if self._process else GRACE_AT_START
        if not self._process:
            self._start()
        try:
            self._request(self._bot, self._seconds_to_load, grace)
        except Fault as fault:
            kind = Overrun if isinstance(fault, Overrun) else Crash
            raise kind(f"did not load: it {fault.what}", fault.where) from None
        self._turns_sent = 0

    def choose(self, view: View) -> tuple[Move, float]:
        """A legal move and the processor time that it took, or raise a Fault."""
        if self._turns_sent is None:
            self.load()
        news = replace(view, history=view.history[self._turns_sent :])
        self._turns_sent = len(view.history)
        reply = self._request(news, self._bot.seconds, GRACE)
        for move in view.legal_moves():
            if str(move) == reply.get("move"):
                return move, reply.get("seconds", 0.0)
        raise Fault("answered with no legal move")

    def close(self) -> None:
        if process := self._process:
            self._process = self._turns_sent = None
            _end(process)
            with suppress(OSError):
                self._requests.close()

    def _start(self) -> None:
        paths = (str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH"))
        settings = {"PYTHONPATH": os.pathsep.join(filter(None, paths)), "PYTHONHASHSEED": "0"}
        # Not multiprocessing, which would hand over the command line and with it the seed.
        self._process = process = subprocess.Popen(
            [sys.executable, "-P", "-u", "-X", "utf8", "-m", "rules_engine.bots.inside"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if self._is_heard else subprocess.DEVNULL,
            env=os.environ | settings,
            start_new_session=True,
        )
        _running.add(process)
        assert process.stdin
        self._requests = process.stdin
        self._requests.write(pickle.dumps((self._bot, self._seconds_to_load)))
        self._pickler = pickle.Pickler(self._requests)
        # Windows cannot wait on a pipe with a time-out, so a thread does the waiting.
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=_relay, args=(process.stdout, self._lines), daemon=True).start()

    def _request(self, request: Bot | View, seconds: float, grace: float) -> dict[str, Any]:
        with suppress(OSError):  # If it has died, its last words say why.
            self._pickler.dump(request)
            self._requests.flush()
        if isinstance(request, Bot):
            # One pickler for a whole game, because it sends each card and turn only once.
            self._pickler = pickle.Pickler(self._requests)
        try:
            line = self._lines.get(timeout=seconds + grace)
        except Empty:
            line = b"Timeout"
        try:
            reply = dict(json.loads(line))
        except (ValueError, TypeError):
            where = self._last_words() if line else ""
            self.close()
            if line.startswith(b"Timeout"):
                raise Overrun(f"took more than {seconds:g} s", where) from None
            raise Crash("ended its own process", where) from None
        if "what" in reply:
            raise Fault(printable(reply["what"]), printable(reply["where"]))
        return reply

    def _last_words(self) -> str:
        """The line of its own code in the traceback that `faulthandler` is writing."""
        with suppress(Empty):
            for _ in range(1000):
                if not (line := self._lines.get(timeout=1)):
                    break
                if found := re.match(rb'  File "(.+)", line (\d+)', line):
                    file = self._unescaped(found[1])
                    if self._bot.owns(file):
                        return str(Line(file, int(found[2])))
        return ""

    def _unescaped(self, file: bytes) -> str:
        paths = map(str, (self._bot.path, *self._bot.path.parent.glob("*.py")))
        known = {path.encode("ascii", "backslashreplace"): path for path in paths}
        return known.get(file, file.decode(errors="replace"))


def _relay(pipe: IO[bytes], lines: SimpleQueue[bytes]) -> None:
    with pipe:
        for line in pipe:
            lines.put(line)
    lines.put(b"")


def _end(process: subprocess.Popen[bytes]) -> None:
    if process not in _running:
        return  # Its number may be another's by now.
    _running.discard(process)
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)  # with any that it started
    process.kill()
    process.wait()


@atexit.register
def end_all() -> None:
    for process in list(_running):
        _end(process)
