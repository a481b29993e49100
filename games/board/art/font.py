"""A font of the four suits and the joker's cap. Phones draw their own ♥ as an emoji."""

import io

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.svgLib.path import parse_path

from games.board.art.shapes import CAP, SUITS
from rules_engine import Suit

JOKER_SIGN = "\ue000"  # a private character, used only by the style sheets
_WIDTH = 800


def woff() -> bytes:
    outlines = {".notdef": "", **SUITS, "cap": CAP}
    glyphs = {}
    for name, outline in outlines.items():
        pen = TTGlyphPen(None)
        # A font's y axis points up.
        parse_path(outline, TransformPen(Cu2QuPen(pen, 1), (7.6, 0, 0, -7.6, 20, 730)))
        glyphs[name] = pen.glyph()
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    signs = {ord(suit.symbol): suit.letter for suit in Suit}
    font.setupCharacterMap(signs | {ord(JOKER_SIGN): "cap"})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics({name: (_WIDTH, glyph.xMin) for name, glyph in glyphs.items()})
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Sevens Suits", "styleName": "Regular"})
    font.setupOS2(sTypoAscender=800, sTypoDescender=-200, usWinAscent=800, usWinDescent=200)
    font.setupPost()
    font.font.flavor = "woff"
    font.save(file := io.BytesIO())
    return file.getvalue()
