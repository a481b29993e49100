import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.models import Game, Result, Upload
from games.replays import upload as upload_view
from rules_engine import record
from tests.accounts.test_avatars import encoded, photo
from tests.replays import finished, written
from tests.tables import soup

pytestmark = pytest.mark.django_db

GAME = finished("joker")
TEXT = written(GAME, ("さくら", "Ben", "Chloé", "Dev"))
MOVES = json.loads(TEXT)["moves"]


def changed(**fields):
    return json.dumps(json.loads(TEXT) | fields)


def send(client, text="", file=None):
    data = {} if file is None else {"file": SimpleUploadedFile("game.json", file)}
    return client.post("/replay/", {"text": text, **data})


def downloaded(client, response):
    return record.read(client.get(response.url + "record.json").content)


def refusal(response):
    assert response.status_code == 400
    assert not Upload.objects.exists()
    return soup(response).select_one(".errorlist").text


@pytest.mark.parametrize("encoding", [None, "utf-8-sig", "utf-16"])
def test_a_record_is_pasted_or_uploaded_and_counts_for_nobody(client, encoding):
    typed = TEXT.replace("\n", "\r\n").replace('"S7"', '" 7♠"')
    response = send(client, file=typed.encode(encoding)) if encoding else send(client, typed)
    assert downloaded(client, response) == record.read(TEXT)
    assert not Game.objects.exists()
    assert not Result.objects.exists()


def test_a_file_wins_over_a_leftover_paste(client):
    assert downloaded(client, send(client, "{oops", TEXT.encode())).game == GAME


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (changed(moves=[*MOVES[:13], "D7"]), "move 14: ♦7 is not playable"),
        (changed(moves=MOVES[:5]), "legal but unfinished: it stops after 5 moves"),
        (changed(rules={"wild": True}), 'unknown rule "wild"'),
        (changed(format=2), "newer format"),
        (changed(moves=["\ud83d"]), "broken character"),
        (changed(moves=["100%s</textarea>"]), "100%s</textarea>"),
        (changed(players=["x" * 151, "b", "c", "d"]), "longer than 150"),
        ("\n\n " + "[" * 50_000, "deep"),
        (TEXT + " " * record.MAX_BYTES, "larger than 256 KB"),
        (" ", "Choose a file, or paste a record."),
    ],
    ids=lambda value: value[:24],
)
def test_a_refused_paste_is_told_why_and_keeps_its_text(client, text, reason):
    response = send(client, text)
    assert reason in refusal(response)
    # Browsers drop a newline just after the opening tag.
    assert soup(response).textarea.text == "\n" + text


@pytest.mark.parametrize(
    ("file", "reason"),
    [(b"", "empty"), (b" " * 3_000_000, "larger than 256 KB"), (encoded(photo()), "readable")],
    ids=["empty", "huge", "a picture"],
)
def test_a_refused_file_is_told_why(client, file, reason):
    assert reason in refusal(send(client, file=file))


def test_the_reason_is_translated_in_parts(client, monkeypatch):
    german = {
        "move %(number)s: %(reason)s": "Zug %(number)s: %(reason)s",
        "the game is over": "aus",
    }
    monkeypatch.setattr(upload_view, "_", lambda text: german.get(text, text))
    assert f"Zug {len(MOVES) + 1}: aus" in refusal(send(client, changed(moves=[*MOVES, "pass"])))


def test_names_are_only_ever_text(client):
    names = ['"><i id=x>{name}%s', "\u202eab", " ", "W" * 150]
    address = send(client, changed(players=names)).url
    page = soup(client.get(address, {"move": 999}))
    assert not page.select("#x")
    shown = [option.text for option in page.select("#seat option")]
    assert shown == [names[0], "ab", "Player 3", "W" * 31 + "…"]
    for query in ("", "?hands=open"):
        loaded = client.get(f"{address}frames/{query}").json()
        assert "<i id=x>" not in "".join([*loaded["frames"], loaded["moves"]])
    assert client.get(f"{address}preview.png").status_code == 200
