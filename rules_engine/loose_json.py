"""JSON as it comes out of a phone or a Japanese keyboard, read within safe limits.

Only the punctuation between strings is mended; what is inside a string is left alone.
"""

import json
import math
import re
import unicodedata
from collections.abc import Iterator
from typing import NoReturn

from rules_engine.errors import N_, BadRecord

MAX_DEPTH = 20
MAX_DIGITS = 40
_SHOWN = 40  # characters of a bad value that a message repeats

_BLANK = r"[\s\u200b-\u200f\u2060\ufeff]"
_ENDS_VALUE = rf"(?={_BLANK}*(?:[,:\]}}，、､：］｝]|//|\Z))"
_PLAIN_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*"' + _ENDS_VALUE)
# Phones pair quotes by guesswork, so any quote of a family may open or close a string.
_QUOTED = {
    opener: re.compile(rf".((?:[^\\\n]|\\.)*?)[{family}]{_ENDS_VALUE}")
    for family in ('"“”„‟＂″〝〟«»', "'‘’‚＇", "「」｢｣")
    for opener in family
}
_ESCAPE_OR_QUOTE = re.compile(r'\\.|"')
_TRAILING_COMMA = re.compile(rf"[,，、､](?={_BLANK}*[\]}}］｝])")
_IS_BLANK = re.compile(_BLANK)
_WORD = re.compile(r"[A-Za-zＡ-Ｚａ-ｚ]+")
_COMMENT_OR_FENCE = re.compile(r"//.*|```(?i:json)?")  # chat apps put a fence round code
_REWRITTEN = {"、": ",", "none": "null"}


def parse(text: str) -> object:
    try:
        value = json.loads(
            "".join(_mended(text)),
            strict=False,
            object_pairs_hook=_object,
            parse_int=lambda digits: int(_bounded(digits)),
            parse_float=lambda digits: float(_bounded(digits)),
        )
    except json.JSONDecodeError as error:
        _not_json(error.doc, error.pos)
    try:
        json.dumps(value, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise BadRecord(N_("the record holds a broken character (a lone surrogate)")) from None
    return value


def shown(value: object) -> str:
    """A value as a message quotes it: short, on one line, and safe for a terminal."""
    text = json.dumps(value, ensure_ascii=False)
    if len(text) > _SHOWN:
        text = text[:_SHOWN] + "…"
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _mended(text: str) -> Iterator[str]:
    """Strict JSON, character for character, so that an error's position still holds."""
    at = depth = 0
    while at < len(text):
        char = text[at]
        if char in _QUOTED:
            piece, at = _string(text, at)
        elif aside := _COMMENT_OR_FENCE.match(text, at):
            piece, at = " " * len(aside[0]), aside.end()
        elif word := _WORD.match(text, at):
            piece, at = _plain(word[0]), word.end()
        elif _TRAILING_COMMA.match(text, at) or (char != "\n" and _IS_BLANK.match(char)):
            piece, at = " ", at + 1
        else:
            piece, at = _plain(char), at + 1
        depth += (piece in ("[", "{")) - (piece in ("]", "}"))
        if depth > MAX_DEPTH:
            raise BadRecord(N_("the record is nested too deeply"))
        yield piece


def _plain(token: str) -> str:
    plain = unicodedata.normalize("NFKC", token).lower()
    return _REWRITTEN.get(plain, plain) if len(plain) == len(token) else token


def _string(text: str, at: int) -> tuple[str, int]:
    """The string that starts at `at`, in plain quotes, and where it ends."""
    if match := _PLAIN_STRING.match(text, at):
        return match[0], match.end()
    match = _QUOTED[text[at]].match(text, at)
    # A plain quote inside plain quotes is a missing comma or quote, not part of a name.
    if match is None or (text[at] == '"' and '"' in match[1].replace('\\"', "")):
        _not_json(text, at)
    inside = _ESCAPE_OR_QUOTE.sub(lambda found: found[0].rjust(2, "\\"), match[1])
    return f'"{inside}"', match.end()


def _not_json(text: str, at: int) -> NoReturn:
    if not text[at:].strip():
        raise BadRecord(N_("the record stops before its end")) from None
    raise BadRecord(
        N_("line %(line)s, column %(column)s: this is not valid JSON"),
        line=text.count("\n", 0, at) + 1,
        column=at - text.rfind("\n", 0, at),
    ) from None


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise BadRecord(N_("%(key)s is given twice"), key=shown(key))
        found[key] = value
    return found


def _bounded(digits: str) -> str:
    if len(digits) > MAX_DIGITS or math.isinf(float(digits)):
        raise BadRecord(N_("the record holds a number that is too large"))
    return digits
