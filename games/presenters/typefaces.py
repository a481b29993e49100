"""The installed Noto fonts, and which of them can draw which part of a text."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import uharfbuzz as hb

_MOST_MARKS = 4  # on one letter; a taller stack would climb out of its line


class Cluster(NamedTuple):
    """A letter with its accents and joiners, which must all come from one font."""

    text: str
    face: hb.Face


def clusters(text: str) -> list[Cluster]:
    """What no font has is left out, so it never shows as a box."""
    return [found for letter in _letters(text) for found in _drawn(letter)]


def drawable(text: str) -> str:
    """Empty if nothing would be seen."""
    kept = "".join(cluster.text for cluster in clusters(text)).strip()
    return kept if _visible(kept).strip(" …") else ""


def _letters(text: str) -> list[str]:
    letters: list[str] = []
    for char in unicodedata.normalize("NFC", text):
        if letters and (_is_invisible(char) or unicodedata.category(char).startswith("M")):
            letters[-1] += char
        elif not _is_invisible(char):
            letters.append(char)
    return letters


def _drawn(letter: str) -> Iterator[Cluster]:
    # With its marks if a font has them all, else with as many as one has.
    for end in range(len(letter), 0, -1):
        needed = set(map(ord, _visible(letter[:end])))
        if len(_visible(letter[:end])) <= 1 + _MOST_MARKS:
            for face, coverage in _faces():
                if needed <= coverage:
                    yield Cluster(letter[:end], face)
                    return
    # Fancy alphabets such as 𝓜 have plain equivalents.
    if (plain := unicodedata.normalize("NFKC", letter)) != letter:
        yield from clusters(plain)


def _is_invisible(char: str) -> bool:
    """Joiners, variation selectors and a flag's tags, which steer shaping and need no glyph."""
    return (
        char in "\u200c\u200d"
        or "\ufe00" <= char <= "\ufe0f"
        or "\U000e0020" <= char <= "\U000e01ef"
    )


def _visible(text: str) -> str:
    return "".join(char for char in text if not _is_invisible(char))


@cache
def _faces() -> list[tuple[hb.Face, frozenset[int]]]:
    """In order of preference. The Japanese font has Chinese and Korean too."""
    noto = files("manimgx_fonts")
    scripts = sorted(
        (
            file
            for file in noto.iterdir()
            if file.name.endswith(".ttf") and "Italic" not in file.name
        ),
        key=lambda file: ("Symbols" in file.name, "Emoji" in file.name, file.name),
    )
    paths = [
        noto / "NotoSans[wght].ttf",
        *scripts,
        files("noto_cjk_sans_jp_regular") / "NotoSansCJKjp-Regular.otf",
    ]
    faces = [hb.Face(hb.Blob.from_file_path(path)) for path in dict.fromkeys(map(str, paths))]
    return [(face, frozenset(face.unicodes)) for face in faces]
