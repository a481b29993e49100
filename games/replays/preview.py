"""The picture of a game's result that a shared link carries."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files
from io import BytesIO

from django.utils.translation import gettext as _
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from games import words
from games.replays.finding import Replay
from games.words import rule_words
from games.words.scoring_words import scoring_words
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
    if replay.played_at is None and not replay.is_practice:
        details.append(_("Uploaded record"))
    isolated = list(map(words.isolated, names))
    winners = [isolated[seat] for seat in order if game.places[seat] == 1]
    return Summary(
        site=_("Sevens"),
        headline=_("%(name)s won this game of Sevens") % {"name": words.all_of(winners)},
        description=words.listed(
            _("%(place)s: %(name)s") % {"place": places[seat], "name": isolated[seat]}
            for seat in order
        ),
        details=tuple(details),
        rows=tuple(
            Row(
                places[seat],
                drawable(names[seat]) or _("Player %(number)d") % {"number": seat + 1},
                scoring_words(game.rules).figure(game.points[seat]),
                won=game.places[seat] == 1,
            )
            for seat in order
        ),
    )


@lru_cache(maxsize=32)
def png(result: Summary) -> bytes:
    image = _backdrop().copy()
    _write(image, (250, 400), result.site, 76, _TEXT, anchor="mm", width=400, bold=True)
    for number, line in enumerate(result.details):
        _write(image, (250, 470 + 42 * number), line, 27, _MUTED, anchor="mm", width=430)
    pitch = min(112, 552 // len(result.rows))
    for number, row in enumerate(result.rows):
        middle = round(SIZE[1] / 2 + (number - (len(result.rows) - 1) / 2) * pitch)
        _row(image, row, middle, pitch - 12)
    file = BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


@lru_cache(maxsize=16)
def poster(site: str, headline: str) -> bytes:
    """For a link to anything else. It shows no name and no card of any game."""
    image = _backdrop().copy()
    _write(image, (250, 420), site, 76, _TEXT, anchor="mm", width=400, bold=True)
    _write(image, (830, 315), headline, 72, _GOLD, anchor="mm", width=640, bold=True)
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
    _write(image, (left + 66, y), row.place, 28, ink, anchor="mm", width=84, bold=True)
    _write(image, (left + 134, y), row.name, 40, _TEXT, width=410)
    ink = _GOLD if row.won else _MUTED
    _write(image, (right - 26, y), row.points, 36, ink, anchor="rm", bold=True)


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
    _write(card, (226, 180), "7", 120, ink, anchor="mm", bold=True)
    _write(card, (226, 292), suit.symbol, 96, ink, anchor="mm")
    return card


def drawable(name: str) -> str:
    """The name, or "" if the font lacks a letter or would have to join or stack some."""
    name, font = unicodedata.normalize("NFC", name), _font(20)
    box = bytes(font.getmask("\uffff"))  # what the font draws for a letter that it lacks
    for letter in set(name):
        if unicodedata.category(letter)[0] in "MC" or bytes(font.getmask(letter)) == box:
            return ""
    return name


def _write(
    image: Image.Image,
    at: tuple[int, int],
    text: str,
    size: int,
    colour: str,
    *,
    width: int = 1200,
    anchor: str = "lm",
    bold: bool = False,
) -> None:
    """A line wider than `width` is set smaller, and then cut short."""
    fitting = int(size * width / max(width, _font(size).getlength(text)))
    font = _font(max(fitting, size * 2 // 3))
    while font.getlength(text) > width:
        text = f"{text[:-2]}…"
    draw = ImageDraw.Draw(image)
    draw.text(at, text, colour, font, anchor, stroke_width=bold * size / 60)


@lru_cache(maxsize=64)
def _font(size: int) -> ImageFont.FreeTypeFont:
    path = files("noto_cjk_sans_jp_regular") / "NotoSansCJKjp-Regular.otf"
    # The basic layout draws alike on every system.
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)
