import csv
import io

import pytest

from accounts.identity import player_for
from games.history.export import as_text
from games.models import Game
from tests.accounts.people import member
from tests.quick import finish_game
from tests.records import ABANDONED, UNFINISHED, Played, single, store
from tests.tables import guest, solo

pytestmark = pytest.mark.django_db


def rows(client, **query):
    content = client.get("/history/export.csv", query).content
    assert content.startswith(b"\xef\xbb\xbf")
    assert content.endswith(b"\r\n")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_a_row_for_each_game_newest_first(client):
    store(guest(client), [Played((1, 2, 4), place=2), single(ABANDONED), single(UNFINISHED)])
    found = rows(client)
    columns = ("Status", "Place", "Points", "Game", "Match place", "Match points")
    assert [tuple(row[column] for column in columns) for row in found] == [
        ("In progress", "", "", "1", "", ""),
        ("Abandoned", "", "", "1", "", ""),
        ("Finished", "4", "0", "3", "2", "5"),
        ("Finished", "2", "2", "2", "2", "5"),
        ("Finished", "1", "3", "1", "2", "5"),
    ]
    assert [row["Replay"] for row in found[:2]] == ["", ""]
    assert found[-1]["Replay"].endswith(f"/replay/{Game.objects.earliest('pk').replay_key}/")


def test_names_survive_and_filters_apply(client):
    names = ("美緒", "=1+1", 'Jo, "Ace"')
    store(guest(client), [single(1, level="people", against=names), single(2)])
    [row] = rows(client, level="people")
    found = [row[f"Opponent {number}"] for number in range(1, 6)]
    assert found == ["美緒", "'=1+1", 'Jo, "Ace"', "", ""]


@pytest.mark.parametrize(
    "name",
    [
        *("=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "＝1+1", "\t=1", "007", "1/2", "1e5", "TRUE"),
        *(
            "May 5",
            "5-sept",
            "MARCH1",
            "1月2日",
            "令和6年",
            "R6.1.2",
            "7 pm",
            "¥100",
            "#N/A",
            "#DIV/0!",
        ),
    ],
)
def test_what_a_spreadsheet_would_interpret_stays_text(name):
    assert as_text(name).startswith("'")


def test_other_names_are_left_alone():
    names = [
        "Mio",
        "CPU1",
        "Anne-Marie",
        "7up",
        "e",
        "Guest (2)",
        "May",
        "Maya 5",
        "R2D2",
        "#1 fan",
    ]
    assert [as_text(name) for name in names] == names
    assert as_text("a;=1+1") == "a;'=1+1"


@pytest.mark.parametrize(
    ("zone", "expected"),
    [
        ("Asia/Calcutta", ("2025-03-02 05:00:00", "Asia/Calcutta")),
        ("Asia/Tokyo", ("2025-03-02 08:30:00", "Asia/Tokyo")),
        *(
            (bad, ("2025-03-01 23:30:00", "UTC"))
            for bad in ("", "Mars", "Asia", "../x", "\0", "a/" * 400 + "b")
        ),
    ],
)
def test_dates_are_in_the_zone_asked_for(client, zone, expected):
    store(guest(client), [single(1)])
    [row] = rows(client, tz=zone)
    assert (row["Date"], row["Time zone"]) == expected


def test_the_last_columns_say_what_the_page_says():
    user, ada = member()
    finish_game(ada.post("/daily/").url.split("/")[2])
    (rated,) = finish_game(solo(player_for(user), rated=True).key).deal.rated
    assert [list(row.items())[-7:-3] for row in rows(ada)] == [
        list(zip(["Daily deal", "Rated", "Rating", "Rating change"], values, strict=True))
        for values in (["no", "yes", str(rated.rating), str(rated.change)], ["yes", "no", "", ""])
    ]
