"""A line of text in any script, on a Pillow image.

HarfBuzz shapes it, because Pillow's own layout joins Arabic and stacks Devanagari only where the
system happens to have FriBiDi.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import uharfbuzz as hb
from PIL import Image

from games.presenters.typefaces import Cluster, clusters

_UNITS = 64  # to a pixel, since HarfBuzz counts in whole numbers
_BASELINE = 0.36  # of the size, below the middle of a capital


class Glyph(NamedTuple):
    font: hb.Font
    id: int
    x: int
    y: int


def write(
    image: Image.Image,
    at: tuple[int, int],
    text: str,
    size: int,
    colour: str,
    *,
    width: int = 1200,
    align: float = 0,
    bold: bool = False,
) -> None:
    """`at` is the line's middle height, and its left end, centre or right end by `align`.

    A line wider than `width` is set smaller, and then cut short.
    """
    letters, smallest = clusters(text), size * 2 // 3
    glyphs, length = shaped(letters, size, bold)
    if length > width:
        size = max(smallest, int(size * width / length))
        glyphs, length = shaped(letters, size, bold)
    while length > width and letters:
        letters.pop()
        glyphs, length = shaped([*letters, *clusters("…")], size, bold)
    _paint(image, glyphs, round(at[0] - length * align), round(at[1] + size * _BASELINE), colour)


def shaped(letters: Sequence[Cluster], size: int, bold: bool = False) -> tuple[list[Glyph], float]:
    """The glyphs from left to right, and the line's length in pixels."""
    glyphs, x = [], 0
    for level, face, text in _runs(letters):
        font = hb.Font(face)
        font.scale = (size * _UNITS, size * _UNITS)
        font.set_variations({"wght": 700 if bold else 450})
        buffer = hb.Buffer()
        buffer.add_str(text)
        buffer.direction = "rtl" if level % 2 else "ltr"
        buffer.guess_segment_properties()
        hb.shape(font, buffer)
        for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            if info.codepoint:  # glyph 0 is the box
                glyphs.append(Glyph(font, info.codepoint, x + position.x_offset, position.y_offset))
                x += position.x_advance
    return glyphs, x / _UNITS


def _runs(letters: Sequence[Cluster]) -> list[tuple[int, hb.Face, str]]:
    """Stretches of one direction and one font, in the order in which they are seen."""
    pairs = zip(_levels(letters), letters, strict=True)
    runs = [
        (level, face, "".join(letter.text for _level, letter in run))
        for (level, face), run in groupby(pairs, lambda pair: (pair[0], pair[1].face))
    ]
    for floor in (2, 1):
        stretches = [(deep, list(s)) for deep, s in groupby(runs, lambda run: run[0] >= floor)]  # noqa: B023
        runs = [run for deep, stretch in stretches for run in (stretch[::-1] if deep else stretch)]
    return runs


def _levels(letters: Sequence[Cluster]) -> list[int]:
    """As much of Unicode's bidirectional algorithm as a name needs. Odd is right to left."""
    kinds = [unicodedata.bidirectional(letter.text[0]) for letter in letters]
    strong = {"L": 0, "R": 1, "AL": 1}
    base = current = next((strong[kind] for kind in kinds if kind in strong), 0)
    sides: list[int | None] = []
    for kind in kinds:
        current = strong.get(kind, current)
        sides.append(current if kind in (*strong, "EN", "AN") else None)
    levels = []
    for index, kind in enumerate(kinds):
        before = next((side for side in sides[index::-1] if side is not None), base)
        after = next((side for side in sides[index:] if side is not None), base)
        side = before if before == after else base
        levels.append((2 if kind in ("EN", "AN") else 1) if side else 2 * base)
    return levels


def _paint(image: Image.Image, glyphs: Sequence[Glyph], x: int, y: int, colour: str) -> None:
    raster = hb.RasterDraw()
    for glyph in glyphs:
        raster.transform = (1 / _UNITS, 0, 0, 1 / _UNITS, glyph.x / _UNITS, glyph.y / _UNITS)
        raster.draw_glyph(glyph.font, glyph.id)
        drawn = raster.render()
        if drawn and (box := drawn.extents).width and box.height:
            # HarfBuzz's rows run upwards.
            mask = Image.frombytes(
                "L", (box.width, box.height), drawn.buffer, "raw", "L", box.stride, -1
            )
            image.paste(colour, (x + box.x_origin, y - box.y_origin - box.height), mask)
