"""Finding a class's bots, and seeing whether they load."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from rules_engine.ai import LEVELS
from rules_engine.bots.bot import Bot, Fault, printable
from rules_engine.bots.process import BotProcess, end_all

LOADED_AT_ONCE = 8  # so that files which hang are waited for together


def load_fault(bot: Bot) -> Fault | None:
    process = BotProcess(bot)
    try:
        process.load()
    except Fault as fault:
        return fault
    finally:
        process.close()
    return None


def enter(folder: Path, seconds: float) -> tuple[dict[Bot, Fault | None], list[str]]:
    """Each bot with why it does not load, and the names of files that may be meant as bots."""
    files = sorted(p for p in folder.iterdir() if p.is_file() and p.name[0] != ".")
    files = [path for path in files if not path.name.startswith("__")]
    code = {path: _text(path) for path in files if path.suffix.lower() == ".py"}
    paths = [path for path in code if not _is_helper(path, code)]
    stems = Counter([*LEVELS, *(path.stem.casefold() for path in paths)])
    bots = [
        Bot(p.absolute(), printable(p.name if stems[p.stem.casefold()] > 1 else p.stem), seconds)
        for p in paths
    ]
    pool = ThreadPoolExecutor(LOADED_AT_ONCE)
    try:
        faults = list(pool.map(load_fault, bots))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        end_all()
    entries = {replace(b, is_broken=bool(f)): f for b, f in zip(bots, faults, strict=True)}
    near = [p.name for p in files if p not in paths and re.search(r"\.i?py", p.name, re.I)]
    return entries, list(map(printable, near))


def _text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig", "replace")
    except OSError:
        return ""  # Loading it will say why.


def _is_helper(path: Path, code: dict[Path, str]) -> bool:
    """Another file imports it, and it has no `choose`."""
    imports = re.compile(rf"^\s*(from|import)\s+([\w. ]+,\s*)*{re.escape(path.stem)}\b", re.M)
    is_imported = any(imports.search(text) for other, text in code.items() if other != path)
    return is_imported and not re.search(r"^(def choose\b|choose\b)", code[path], re.M)
