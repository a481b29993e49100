import io

from django.conf import settings
from fontTools.ttLib import TTFont
from PIL import Image

from accounts.faces import CPU_FACES, Face
from games.board.art import deck, font
from games.words.characters import NAMES
from tests.tables import soup

STATIC = settings.ASSETS_DIR / "static"
REDRAW = "run `python -m games.board.art`"


def test_the_pictures_are_the_ones_that_the_code_draws():
    assert (STATIC / "img/cards.svg").read_text() == deck.sheet(), REDRAW
    shipped, drawn = TTFont(STATIC / "img/suits.woff"), TTFont(io.BytesIO(font.woff()))
    assert shipped.reader["glyf"] == drawn.reader["glyf"], REDRAW
    assert set("♠♥♦♣") <= set(map(chr, shipped.getBestCmap()))


def test_the_style_sheet_has_the_decks_inks_and_every_face():
    inks = (STATIC / "css/board/cards.css").read_text()
    for row, (_suit, ink) in enumerate(deck.ROWS):
        assert f"--row: {row}; --ink: {ink};" in inks
    sheet, places = (
        (STATIC / name).read_text() for name in ("img/faces.svg", "css/board/faces.css")
    )
    faces = dict.fromkeys([*CPU_FACES, *Face.values, *NAMES])
    assert f'viewBox="0 0 {len(faces)}00 100"' in sheet
    assert f"/ {len(faces) - 1}) 0 / {len(faces)}00% 100%" in places
    for number, face in enumerate(faces):
        assert f'id="{face}" transform="translate({number * 100})"' in sheet
        assert f".{face} {{ --at: {number}; }}" in places


def test_a_suit_in_a_menu_asks_to_be_text(client, db):
    options = soup(client.get("/")).select("[name=opener] option")
    assert [option.text[-3:] for option in options[:4]] == [f"{suit}\ufe0e7" for suit in "♦♠♥♣"]


def test_the_manifest_names_real_icons_in_the_pages_language(client):
    manifest = client.get("/manifest.webmanifest?language=ja").json()
    assert (manifest["name"], manifest["display"]) == ("七並べ", "standalone")
    for icon in manifest["icons"]:
        with Image.open(STATIC / icon["src"].removeprefix(settings.STATIC_URL)) as picture:
            assert icon["sizes"] == f"{picture.width}x{picture.height}"


def test_files_fetched_without_cookies_never_replace_a_guests(client):
    for path in ("/manifest.webmanifest", "/worker.js", "/offline/"):
        response = client.get(path)
        assert (response.status_code, list(response.cookies)) == (200, [])
