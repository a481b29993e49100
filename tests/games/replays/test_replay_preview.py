from io import BytesIO

import pytest
from PIL import Image

from games.replays import finding, preview
from rules_engine import Record
from tests.replays import finished
from tests.tables import soup


def ink(text, **options):
    image = Image.new("L", (800, 120))
    preview._write(image, (20, 60), text, 40, "white", **options)
    return image


def stored(*names):
    return finding.store(Record(finished(players=len(names)), names))


@pytest.mark.parametrize("name", ["さくら山田", "简体繁體", "김민준", "Жанна", "Renée O’Brien"])
def test_these_scripts_are_drawn_in_their_own_letters(name):
    assert preview.drawable(name) == name
    letters = set(name) - {" "}
    drawn = [ink(letter) for letter in letters]
    assert all(image.getbbox() for image in drawn)
    # Boxes would all look alike.
    assert len({image.tobytes() for image in drawn}) == len(letters)


def test_a_long_name_keeps_to_its_room():
    assert 300 < ink("W" * 150, width=400).getbbox()[2] <= 421


@pytest.mark.django_db
@pytest.mark.parametrize(
    "name", ["𓀀𓀁", "محمد", "שלום", "สมศักดิ์", "हिन्दी", "Bo🦊", "x" + "\u0301" * 9]
)
def test_a_name_that_cannot_be_drawn_becomes_a_seat_number_but_stays_in_the_title(client, name):
    key = stored("Mio", name)
    assert {row.name for row in preview.summary(finding.find(key)).rows} == {"Mio", "Player 2"}
    assert name in soup(client.get(f"/replay/{key}/")).title.text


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
