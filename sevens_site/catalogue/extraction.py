"""Finds every message marked for translation, without the gettext programs."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ("accounts", "games", "rules_engine", "sevens_site")

# What each marker's leading arguments are.
_MARKERS = {
    name: parts
    for names, parts in {
        "_ N_ gettext gettext_lazy gettext_noop": ("text",),
        "ngettext ngettext_lazy": ("text", "plural"),
        "pgettext pgettext_lazy": ("context", "text"),
        "npgettext npgettext_lazy": ("context", "text", "plural"),
    }.items()
    for name in names.split()
}
_STRING = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
# `templatize` leaves calls like this among filler that is not Python.
_CALL = re.compile(rf"(?:n?p?gettext|_)\({_STRING}(?:, ?{_STRING})*(?:, count)?\)")


def extract(root: Path = ROOT) -> Catalog:
    """Each message names its files but no lines, which would change with every edit."""
    found = Catalog()
    for path, tree in _sources(root):
        for parts in _marked(tree):
            found.add(
                (parts["text"], parts["plural"]) if "plural" in parts else parts["text"],
                context=parts.get("context"),
                locations=[(path.relative_to(root).as_posix(), 0)],
            )
    return found


def _sources(root: Path) -> Iterator[tuple[Path, ast.AST]]:
    for package in PACKAGES:
        for path in sorted((root / package).rglob("*.py")):
            yield path, ast.parse(path.read_text("utf-8"))
    for path in sorted((root / "templates").rglob("*")):
        if path.suffix in (".html", ".txt", ".svg"):
            yield path, ast.parse("\n".join(_CALL.findall(templatize(path.read_text("utf-8")))))


def _marked(tree: ast.AST) -> Iterator[dict[str, str]]:
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        names = _MARKERS.get(getattr(call.func, "id", "") or getattr(call.func, "attr", ""), ())
        parts = {
            name: argument.value
            for name, argument in zip(names, call.args, strict=False)
            if isinstance(argument, ast.Constant) and isinstance(argument.value, str)
        }
        if parts.get("text") and len(parts) == len(names):
            yield parts
