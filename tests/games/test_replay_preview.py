from io import BytesIO

import pytest
from PIL import Image

from games import replays
from games.presenters import lettering, preview, typefaces
from rules_engine import Record
from tests.replays import finished
from tests.tables import soup

NAMES = [
    "さくら山田",
    "简体繁體",
    "김민준",
    "Жанна",
    "Ελένη",
    "محمد",
    "שלום",
    "สมศักดิ์",
    "हिन्दी",
    "🦊🎴",
]


def glyphs(text):
    return [glyph.id for glyph in lettering.shaped(typefaces.clusters(text), 40)[0]]


def ink(text, **options):
    image = Image.new("L", (800, 120))
    lettering.write(image, (20, 60), text, 40, "white", **options)
    return image


def stored(*names):
    return replays.store(Record(finished(players=len(names)), names))


@pytest.mark.parametrize("name", NAMES)
def test_every_script_is_drawn_in_its_own_letters(name):
    assert typefaces.drawable(name) == name
    letters = {cluster.text for cluster in typefaces.clusters(name)}
    drawn = [ink(letter) for letter in letters]
    assert all(image.getbbox() for image in drawn)
    # Boxes would all look alike.
    assert len({image.tobytes() for image in drawn}) == len(letters)


def test_letters_join_and_run_their_own_way():
    assert set(glyphs("عمه")).isdisjoint(glyphs("ع") + glyphs("م") + glyphs("ه"))
    assert len(glyphs("क्ष")) == len(glyphs("👩\u200d🚀")) == 1
    assert glyphs("אב 12") == [*glyphs("12 "), *glyphs("ב"), *glyphs("א")]
    assert glyphs("Dan אב") == [*glyphs("Dan "), *glyphs("ב"), *glyphs("א")]


def test_what_no_font_has_is_simplified_or_left_out():
    assert ink("𝓜𝓲𓀀𝓸\ue000") == ink("Mio")
    assert typefaces.drawable("𓀀\u200d 𓀁") == ""


def test_a_long_or_tall_name_keeps_to_its_room():
    assert 300 < ink("W" * 150, width=400).getbbox()[2] <= 421
    assert ink("x" + "\u0301" * 100).getbbox()[1] > 0


@pytest.mark.django_db
def test_a_name_that_cannot_be_drawn_becomes_a_seat_number():
    rows = preview.summary(replays.find(stored("Mio", "𓀀𓀁"))).rows
    assert {row.name for row in rows} == {"Mio", "Player 2"}


@pytest.mark.django_db
def test_the_link_carries_a_picture_of_this_result(client):
    pictures = []
    for name in ("さくら", "すみれ"):
        key = stored(name, "Ben")
        page = soup(client.get(f"/replay/{key}/"))
        assert name in page.find(property="og:description")["content"]
        address = page.find(property="og:image")["content"]
        assert address == f"http://testserver/replay/{key}/preview.png"
        pictures.append(Image.open(BytesIO(client.get(address).content)))
    assert [(p.format, p.size) for p in pictures] == [("PNG", (1200, 630))] * 2
    assert pictures[0].tobytes() != pictures[1].tobytes()
