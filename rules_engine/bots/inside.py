"""The program of a bot's process. It reads pickled requests, and answers each with a JSON line.

A request is a `Bot` to load afresh, or a `View` with only the turns that are new.
"""

import builtins
import faulthandler
import json
import os
import pickle
import random
import re
import reprlib
import signal
import sys
import time
import traceback
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache
from importlib.util import decode_source
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any, BinaryIO, NoReturn

from rules_engine import Card, Move, Turn, View, spelling
from rules_engine.bots.bot import Bot, Fault, Line
from rules_engine.objections import objection

SLOW_LOAD = 0.2  # seconds; a file that always takes longer is not run again for each game

_exit = os._exit


class Host:
    def __init__(self, bot: Bot, seconds_to_load: float, answers: BinaryIO) -> None:
        self._bot, self._seconds_to_load, self._answers = bot, seconds_to_load, answers
        self._libraries = set(sys.modules)
        self._load_times: list[float] = []
        self._history: tuple[Turn, ...] = ()

    def answer(self, request: Bot | View) -> None:
        try:
            reply = self._load() if isinstance(request, Bot) else self._ask(request)
        except Fault as fault:
            reply = {"what": fault.what, "where": fault.where}
        self._answers.write(json.dumps(reply).encode() + b"\n")
        self._answers.flush()

    def _load(self) -> dict[str, object]:
        """A new game. What the bot kept from the last one would include its rivals' cards."""
        self._history = ()
        if len(self._load_times) > 1 and min(self._load_times) > SLOW_LOAD:
            return {}
        for name in self._helpers():
            del sys.modules[name]
        module = sys.modules["sevens_bot"] = ModuleType("sevens_bot")
        module.__file__ = str(self._bot.path)
        began = time.perf_counter()
        with self._watched(self._seconds_to_load, seed=0):
            exec(_compiled(self._bot.path), vars(module))
            self._choose: Any = getattr(module, "choose", None)
        if not callable(self._choose):
            raise Fault("has no function choose(view, rng)")
        self._load_times.append(time.perf_counter() - began)
        if len(self._load_times) == 1 and self._may_search():
            from rules_engine.ai import warm_up

            warm_up()  # which takes longer than a move may
        return {}

    def _helpers(self) -> dict[str, str]:
        """The file of each module that is the bot's own."""
        new = sys.modules.keys() - self._libraries
        files = {name: getattr(sys.modules[name], "__file__", None) or "" for name in new}
        own = {name: file for name, file in files.items() if self._bot.owns(file)}
        self._libraries |= new - own.keys()
        return own

    def _may_search(self) -> bool:
        code = b"".join(Path(file).read_bytes() for file in self._helpers().values())
        return b"rules_engine" in code and bool(re.search(rb"\b(hard|analysis)\b", code))

    def _ask(self, view: View) -> dict[str, object]:
        self._history += view.history
        view = replace(view, history=self._history)
        # From what it can see, so the seed tells it nothing and a record is enough to repeat it.
        seed = zlib.crc32(bytes([*sorted(view.hand), 255, *sorted(view.layout.down)]))
        seed ^= len(view.history)
        rng, frames = random.Random(seed + 1), []

        def keep_frame(frame: FrameType, event: str, _: object) -> None:
            if event == "call":
                frames.append(frame)  # which afterwards knows the line that returned
                sys.setprofile(None)

        began = time.process_time()
        with self._watched(self._bot.seconds, seed):
            sys.setprofile(keep_frame)
            given = self._choose(view, rng)
            sys.setprofile(None)
            move = spelling.move(str(given)) if isinstance(given, Move | Card | str) else None
            if move in view.legal_moves():
                return {"move": str(move), "seconds": time.process_time() - began}
            what = f"{move}: {objection(view, move)}" if move else f"{reprlib.repr(given)}, no move"
        lines = [Line(frame.f_code.co_filename, frame.f_lineno) for frame in frames]
        raise Fault(f"returned {what}", self._last_own(lines))

    @contextmanager
    def _watched(self, seconds: float, seed: int) -> Iterator[None]:
        random.seed(seed)
        if numpy := sys.modules.get("numpy"):
            numpy.random.seed(seed)
        # A thread of C, which can name the line and end the process whatever Python is doing.
        faulthandler.dump_traceback_later(seconds, exit=True, file=self._answers)
        try:
            yield
        except Fault:
            raise
        except BaseException as error:
            raise self._fault(error) from None
        finally:
            faulthandler.cancel_dump_traceback_later()

    def _fault(self, error: BaseException) -> Fault:
        steps = traceback.walk_tb(error.__traceback__)
        lines = [Line(frame.f_code.co_filename, number) for frame, number in steps]
        if isinstance(error, SyntaxError):
            lines.append(Line(error.filename or "", error.lineno or 1))
        if isinstance(error, SystemExit):
            return Fault("tried to exit", self._last_own(lines))
        said = traceback.format_exception_only(error)[-1].strip()
        return Fault(f"raised {said}", self._last_own(lines))

    def _last_own(self, lines: list[Line]) -> str:
        return next((str(line) for line in reversed(lines) if self._bot.owns(line.file)), "")


@cache
def _compiled(path: Path) -> CodeType:
    data = path.read_bytes()
    try:
        source = decode_source(data)
    except (SyntaxError, UnicodeDecodeError):
        before = data.decode(errors="replace").partition("\ufffd")[0]
        where = Line(str(path), before.count("\n") + 1)
        raise Fault("is not readable text: save it as UTF-8", str(where)) from None
    return compile(source, path, "exec", dont_inherit=True)


def _refuse_input(prompt: object = "") -> NoReturn:
    raise EOFError("a bot cannot ask for input")


def main() -> NoReturn:
    # The pipes move out of the bot's way. What it prints goes where its errors do.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    faulthandler.enable(answers)
    pid = os.getpid()
    builtins.input = _refuse_input
    os._exit = lambda status: sys.exit(status) if os.getpid() == pid else _exit(status)

    with suppress(EOFError, OSError):
        bot, seconds_to_load = pickle.load(requests)
        os.chdir(bot.path.parent)
        sys.path.append(str(bot.path.parent))  # last, since a classmate's file may be random.py
        sys.dont_write_bytecode = True
        host = Host(bot, seconds_to_load, answers)
        unpickler = pickle.Unpickler(requests)
        while True:
            host.answer(request := unpickler.load())
            if isinstance(request, Bot):
                unpickler = pickle.Unpickler(requests)  # as the referee changes its pickler
    # The referee has gone. Wait for no thread that the bot began, and leave no process.
    if sys.platform != "win32":
        os.killpg(pid, signal.SIGKILL)
    _exit(0)


if __name__ == "__main__":
    main()
