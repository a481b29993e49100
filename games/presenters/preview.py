"""The picture of a game's result that a shared link carries."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO

from django.utils.translation import gettext as _
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from games import rule_words, words
from games.presenters import lettering, typefaces
from games.replays import Replay
from rules_engine import Suit

SIZE = (1200, 630)
_TEXT, _MUTED, _GOLD, _ON_GOLD = "#f6f1e3", "#bfd3c8", "#f2c25b", "#291d03"
_SMOOTH = 2  # Pillow's shapes have hard edges, so they are drawn larger and shrunk


@dataclass(frozen=True)
class Row:
    place: str
    name: str
    points: str
    won: bool


@dataclass(frozen=True)
class Summary:
    """The result as a stranger reads it: nobody is "You"."""

    site: str
    headline: str
    description: str
    details: tuple[str, ...]
    rows: tuple[Row, ...]


def summary(replay: Replay) -> Summary:
    game, names = replay.game, replay.labels
    order = sorted(range(game.players), key=game.places.__getitem__)
    places = [words.ordinal(place) for place in game.places]
    details = [str(rule_words.rules_name(game.rules))]
    if replay.length > 1:
        numbers = {"number": replay.number, "length": replay.length}
        details.append(_("Game %(number)s of %(length)s") % numbers)
    if replay.played_at is None:
        details.append(_("Uploaded record"))
    # The isolating marks keep a right-to-left name from turning the sentence round.
    isolated = [f"\u2068{name}\u2069" for name in names]
    return Summary(
        site=_("Sevens"),
        headline=_("%(name)s won this game of Sevens") % {"name": isolated[order[0]]},
        description=words.listed(
            _("%(place)s: %(name)s") % {"place": places[seat], "name": isolated[seat]}
            for seat in order
        ),
        details=tuple(details),
        rows=tuple(
            Row(
                places[seat],
                typefaces.drawable(names[seat]) or _("Player %(number)d") % {"number": seat + 1},
                f"{game.points[seat]:+}",
                won=game.places[seat] == 1,
            )
            for seat in order
        ),
    )


@lru_cache(maxsize=32)
def png(result: Summary) -> bytes:
    image = _backdrop().copy()
    lettering.write(image, (250, 400), result.site, 76, _TEXT, align=0.5, width=400, bold=True)
    for number, line in enumerate(result.details):
        lettering.write(image, (250, 470 + 42 * number), line, 27, _MUTED, align=0.5, width=430)
    pitch = min(112, 552 // len(result.rows))
    for number, row in enumerate(result.rows):
        middle = round(SIZE[1] / 2 + (number - (len(result.rows) - 1) / 2) * pitch)
        _row(image, row, middle, pitch - 12)
    file = BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


def _row(image: Image.Image, row: Row, y: int, height: int) -> None:
    left, right, top = 500, 1150, y - height // 2
    if row.won:
        _plate(image, (left - 3, top - 3, right + 3, top + height + 3), 23, _GOLD)
    _plate(image, (left, top, right, top + height), 20, "#0b2a1f")
    _plate(image, (left + 20, y - 24, left + 112, y + 24), 24, _GOLD if row.won else "#2a4a3e")
    ink = _ON_GOLD if row.won else _TEXT
    lettering.write(image, (left + 66, y), row.place, 28, ink, align=0.5, width=84, bold=True)
    lettering.write(image, (left + 134, y), row.name, 40, _TEXT, width=410)
    ink = _GOLD if row.won else _MUTED
    lettering.write(image, (right - 26, y), row.points, 36, ink, align=1, bold=True)


def _plate(image: Image.Image, box: tuple[int, int, int, int], radius: int, colour: str) -> None:
    mask = Image.new("L", ((box[2] - box[0]) * _SMOOTH, (box[3] - box[1]) * _SMOOTH))
    corners = (0, 0, mask.width - 1, mask.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(corners, radius * _SMOOTH, fill=255)
    image.paste(colour, box, mask.reduce(_SMOOTH))


@lru_cache(maxsize=1)
def _backdrop() -> Image.Image:
    """The felt, and a fan of the four 7s."""
    glow = Image.radial_gradient("L").resize(SIZE, Image.Resampling.BICUBIC)
    image = ImageOps.colorize(glow, "#217050", "#0f3a2b")
    for suit, (angle, x, y) in zip(
        Suit, ((18, 138, 226), (6, 212, 206), (-6, 288, 206), (-18, 362, 226)), strict=True
    ):
        card = _seven(suit).rotate(angle, Image.Resampling.BICUBIC).reduce(_SMOOTH)
        corner = (x - card.width // 2, y - card.height // 2)
        shadow = card.getchannel("A").filter(ImageFilter.GaussianBlur(7)).point(lambda v: v // 2)
        image.paste("#000", (corner[0] - 3, corner[1] + 4), shadow)
        image.paste(card, corner, card)
    return image


def _seven(suit: Suit) -> Image.Image:
    """With room round it to turn in."""
    card = Image.new("RGBA", (560, 560), "#fbf8ee00")
    ImageDraw.Draw(card).rounded_rectangle((155, 100, 405, 460), 26, fill="#fbf8ee")
    ink = "#c01f2f" if suit in (Suit.HEARTS, Suit.DIAMONDS) else "#1b2130"
    lettering.write(card, (226, 180), "7", 120, ink, align=0.5, bold=True)
    lettering.write(card, (226, 292), suit.symbol, 96, ink, align=0.5)
    return card
