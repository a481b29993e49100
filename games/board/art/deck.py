"""The whole deck on one sheet: a column a rank and a row a suit, as `cards.css` reads it."""

from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path

from games.board.art.shapes import CAP, RANKS, SUITS

WIDTH, HEIGHT = 100, 140
BLACK, RED, BLUE, GREEN, PURPLE = "#1b2130", "#b81a2b", "#1256c4", "#0b6b2c", "#6a2fb0"
# The last two rows stand in for the diamonds and clubs in the four-colour deck.
ROWS = (("S", BLACK), ("H", RED), ("D", RED), ("C", BLACK), ("D", BLUE), ("C", GREEN))
ROBES = {"S": "#2f5fae", "H": "#c23a55", "D": "#d9731a", "C": "#2c8556"}

_STEPS = {"moveTo": "m", "lineTo": "l", "qCurveTo": "q", "curveTo": "c", "closePath": "z"}
_LEFT, _MIDDLE, _RIGHT = 47, 64, 81
# For the 2 to the 10: how far down the card the pips stand, in pairs and in the middle.
_PIPS = (
    ((), (28, 112)),
    ((), (28, 70, 112)),
    ((28, 112), ()),
    ((28, 112), (70,)),
    ((28, 70, 112), ()),
    ((28, 70, 112), (49,)),
    ((28, 70, 112), (49, 91)),
    ((22, 54, 86, 118), (70,)),
    ((22, 54, 86, 118), (38, 102)),
)

_FRAME = '<rect x="35" y="9" width="58" height="122" rx="5" fill="#fbefcf" stroke="#d9b25a"/>'
_ROBE = '<path d="M36 130v-18c0-17 12-25 28-25s28 8 28 25v18z"/>'
_HEAD = (
    '<path d="M58 76h12v13q-6 6-12 0z" fill="#eab98f"/>'
    '<ellipse cx="64" cy="62" rx="15" ry="18" fill="#f8d2ad"/>'
    '<path d="M58 60v1.5M70 60v1.5" stroke="#27202a" stroke-width="3.4"/>'
)
_SMILE = '<path d="M59.5 71q4.5 4 9 0" fill="none" stroke="#b5413f" stroke-width="1.8"/>'
_JACK = (
    '<path d="M47 50h34v18q-17 8-34 0z" fill="#8a5527"/>'
    f"{_HEAD}{_SMILE}"
    '<path d="M72 42q1-20 16-25 1 18-12 28z" fill="#f2b632"/>'
    '<path d="M45 52q-2-18 19-18t19 18q-19-6-38 0z" fill="#c8283a"/>'
    '<path d="M52 88l12 8 12-8-3 12-9-4-9 4z" fill="#fff"/>'
)
_QUEEN = (
    '<path d="M46 60c0-26 36-26 36 0l4 30q-22 10-44 0z" fill="#7a3f1d"/>'
    f"{_HEAD}{_SMILE}"
    '<path d="M48 58q3-16 16-15t16 15q-11-2-16-9-5 7-16 9z" fill="#7a3f1d"/>'
    '<path d="M51 45l-3-16 9 7 7-13 7 13 9-7-3 16q-13-4-26 0z" fill="#f2b632"/>'
    '<path d="M54 92q10 10 20 0" fill="none" stroke="#fff" stroke-width="3"'
    ' stroke-dasharray="0 4"/>'
)
_KING = (
    '<path d="M40 99q8-13 24-13t24 13q-24 8-48 0z" fill="#fff"/>'
    f"{_HEAD}"
    '<path d="M49 60q3 9 15 7 12 2 15-7 4 24-15 35-19-11-15-35z" fill="#c9ccd4"/>'
    f"{_SMILE}"
    '<path d="M48 51l-3-28 11 12 8-17 8 17 11-12-3 28z" fill="#f2b632"/>'
    '<circle cx="64" cy="42" r="3" fill="#c8283a"/>'
)
_JESTER = (
    f'{_FRAME}<g fill="{PURPLE}">{_ROBE}</g>{_HEAD}{_SMILE}'
    '<path d="M44 92l12-5h16l12 5-7 13-6-8-7 13-7-13-6 8z" fill="#f2b632"/>'
    '<circle cx="64" cy="66" r="2.6" fill="#d8434f"/>'
    f'<path transform="translate(37 3) scale(.54)" d="{CAP}" fill="{PURPLE}"/>'
    f'<path transform="translate(3 6) scale(.29)" d="{CAP}" fill="{PURPLE}"/>'
)
_BACK = (
    '<pattern id="weave" width="12" height="12" patternUnits="userSpaceOnUse">'
    '<path d="M0 0h12v12H0z" fill="#b32b44"/><path d="M0 6l6-6 6 6-6 6z" fill="#c9485e"/></pattern>'
    '<rect x="6" y="6" width="88" height="128" rx="6" fill="url(#weave)"/>'
    '<circle cx="50" cy="70" r="23" fill="#fffdf7"/>'
    '<use href="#r6" x="40" y="56" color="#b32b44"/>'
)


def sheet() -> str:
    """The paper is left to the style sheet, so that a card can dim while its ink stays dark."""
    shapes = [
        f'<path id="r{n}" d="{d}" fill="none" stroke="currentColor" stroke-width="4.4"/>'
        for n, d in enumerate(RANKS)
    ]
    shapes += [f'<g id="c{n}">{art}</g>' for n, art in enumerate((_JACK, _QUEEN, _KING), 10)]
    rows = [
        f'<g fill="{ink}" color="{ink}">'
        + "".join(_cell(rank, row, _card(suit, rank)) for rank in range(13))
        + "</g>"
        for row, (suit, ink) in enumerate(ROWS)
    ]
    extras = _cell(0, len(ROWS), _JESTER) + _cell(1, len(ROWS), _BACK)
    box = f"0 0 {13 * WIDTH} {(len(ROWS) + 1) * HEIGHT}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" preserveAspectRatio="none"'
        f' stroke-linecap="round" stroke-linejoin="round"><defs>{"".join(shapes)}</defs>\n'
        + "\n".join([*rows, extras])
        + "</svg>\n"
    )


def _cell(column: int, row: int, art: str) -> str:
    return f'<g transform="translate({column * WIDTH} {row * HEIGHT})">{art}</g>'


def _card(suit: str, rank: int) -> str:
    """A card's pips are one path. As separate shapes, they made a full table slow to draw."""
    pips, figure = [_pip(suit, 17, 54, 24)], ""
    if rank == 0:
        pips.append(_pip(suit, 60, 80, 56))
    elif rank >= 10:
        robe = f'<g fill="{ROBES[suit]}">{_ROBE}</g>'
        figure = (
            f'{_FRAME}{robe}<use href="#c{rank}"/><path fill="#fff" d="{_pip(suit, 64, 117, 17)}"/>'
        )
    else:
        pairs, middle = _PIPS[rank - 1]
        places = [(x, y) for y in pairs for x in (_LEFT, _RIGHT)] + [(_MIDDLE, y) for y in middle]
        size = 21 if rank >= 8 else 25
        pips += [_pip(suit, x, y, -size if y > HEIGHT / 2 else size) for x, y in places]
    return f'<use href="#r{rank}" x="7" y="9"/><path d="{"".join(pips)}"/>{figure}'


def _pip(suit: str, x: int, y: int, size: int) -> str:
    """Centred on a point, and upside down if `size` is negative. Relative steps compress well."""
    pen = RecordingPen()
    parse_path(SUITS[suit], pen)
    path, at = f"M{x} {y}", (0.0, 0.0)
    for step, points in pen.value:
        scaled = [
            (round((a - 50) * size / 100, 1), round((b - 50) * size / 100, 1)) for a, b in points
        ]
        path += _STEPS[step] + " ".join(f"{a - at[0]:.3g} {b - at[1]:.3g}" for a, b in scaled)
        at = scaled[-1] if scaled else at
    return path
