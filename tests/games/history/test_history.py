import random
from itertools import groupby

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import Player, User
from games.history.selection import Selection
from games.history.tally import tally
from games.models import Game, Result, Score
from games.tables import actions
from tests.records import ABANDONED, UNFINISHED, Played, single, store, varied
from tests.tables import finish_game, finish_match, guest, solo, soup

pytestmark = pytest.mark.django_db


def page(client, query=""):
    response = client.get(f"/history/{query}")
    assert response.status_code == 200
    return soup(response).main


def text(node):
    return " ".join(node.get_text(" ").split())


def figures(main):
    return {text(item.dt): text(item.dd) for item in main.select(".figures div")}


def links(main, name):
    return [link["href"] for link in main.select("a") if text(link).startswith(name)]


def places(main):
    return [text(place) for place in main.select(".entry > .line .place")]


def test_looking_creates_no_rows(client):
    main = page(client)
    assert client.get("/history/export.csv").status_code == 200
    assert "No games yet" in text(main)
    assert links(main, "Sign up") == ["/accounts/signup/"]
    assert not Player.objects.exists()


def test_a_played_match_is_one_entry_with_a_replay_for_each_game(client):
    table = finish_match(solo(guest(client), length=3, players=3, level="easy").key)
    main = page(client)
    [entry] = main.select(".entry")
    score = Score.objects.get(position=0)
    assert "3-game match · Standard" in text(entry)
    assert "\u2068CPU1\u2069, \u2068CPU2\u2069" in entry.text
    assert text(entry.select_one(".outcome")).startswith(f"{score.points} point")
    games = Game.objects.order_by("number")
    assert [int(text(p)[0]) for p in entry.select(".place")] == [
        score.place,
        *(game.places[0] for game in games),
    ]
    assert links(main, "Replay") == [f"/replay/{game.replay_key}/" for game in games]
    assert table.key not in str(main)


def test_a_match_can_be_continued_between_games_and_then_abandoned(client):
    player = guest(client)
    table = finish_game(solo(player, length=3).key)
    assert links(page(client), "Continue") == [f"/table/{table.key}/"]

    actions.next_game(table.key, player.identity)
    secret = Game.objects.get(number=2).replay_key
    assert secret not in str(page(client))
    actions.leave(table.key, player.identity)
    main = page(client)
    assert [text(o) == "Abandoned" for o in main.select(".outcome")] == [True, False, True]
    assert links(main, "Continue") == []
    assert len(links(main, "Replay")) == 1
    assert secret not in str(main)


def test_leaving_a_game_that_others_finish_is_abandoning_it(client):
    store(guest(client), [single(ABANDONED, level="people", against=("Mio",))])
    Game.objects.update(status="finished")
    main = page(client)
    assert text(main.select_one(".outcome")) == "Abandoned"
    assert links(main, "Replay") == links(main, "Continue") == []


@pytest.mark.parametrize("path", ["/history/", "/history/export.csv"])
def test_only_the_owner_sees_a_record(path):
    owner, other, stranger = Client(), Client(), Client()
    for client, name, opponent in ((owner, "ann", "Mio"), (other, "bob", "Ken")):
        user = User.objects.create_user(name)
        client.force_login(user)
        player = Player.objects.get_or_create(identity=f"user:{user.pk}", user=user)[0]
        store(player, [single(1, against=(opponent,))])
    store(None, [single(1, against=("Orphan",))])  # left by a deleted account

    def seen(client):
        response = client.get(path)
        assert "no-store" in response["Cache-Control"]
        return {name for name in ("Mio", "Ken", "Orphan") if name in response.text}

    assert (seen(owner), seen(other), seen(stranger)) == ({"Mio"}, {"Ken"}, set())
    owner.logout()
    assert seen(owner) == set()


def test_rows_that_move_to_another_player_count_there_at_once(client):
    other = Client()
    before, after = guest(client), guest(other)
    store(before, [single(1), single(1)])
    store(after, [single(2)])
    assert [figures(page(each))["Win rate"] for each in (client, other)] == ["100%", "0%"]
    for model in (Result, Score):
        model.objects.filter(player=before).update(player=after)
    assert figures(page(client)) == {}
    assert figures(page(other))["Win rate"] == "67%"


def test_the_figures(client):
    played = [
        Played((1, 1, 1), place=1, level="easy"),
        single(4, eliminated=True, preset="joker"),
        single(1, level="easy"),
        single(ABANDONED),
        single(1),
        single(UNFINISHED),
        single(1, preset="joker"),
    ]
    store(guest(client), played)
    main = page(client)
    assert figures(main) == {
        "Games": "7",
        "Win rate": "86%",
        "Recent accuracy": "–",
        "Wins in a row": "2",
    }
    assert [text(row) for row in main.select(".breakdown tbody tr")] == [
        "All 7 6 86% 1.43 1 1 2 3",
        "Easy 4 4 100% 1.00 0 1 4 4",
        "Normal 3 2 67% 2.00 1 0 2 2",
        "Standard 5 5 100% 1.00 0 1 1 4",
        "Joker 2 1 50% 2.50 1 0 1 1",
    ]
    said = [svg.get("aria-label") or text(svg.title) for svg in main.select("svg[role=img]")]
    assert said == [
        "1st in 6 games. 2nd in 0 games. 3rd in 0 games. 4th in 1 game.",
    ]

    def match_wins(query):
        return text(page(client, query).select(".breakdown tbody tr td")[5])

    assert match_wins("?level=easy") == "1"
    assert match_wins("?level=normal") == "0"


def test_streaks_equal_a_plain_count():
    rng = random.Random(3)
    for number in range(10):
        run = rng.choices([1, 1, 1, 2, ABANDONED], k=25)
        player = Player.objects.create(identity=f"guest:{number}")
        store(player, map(single, run))
        streaks = [len(list(same)) * (place == 1) for place, same in groupby(run)]
        overall = tally(Selection(player.pk)).overall
        assert (overall.best_streak, overall.current_streak) == (max(streaks), streaks[-1])


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", ["4th", "3rd", "2nd", "1st"]),
        ("?rules=joker", ["4th", "2nd"]),
        ("?level=people", ["3rd"]),
        ("?rules=joker&players=6", ["4th"]),
        ("?rules=race", []),
        ("?rules=joker&players=many&level=%00&page=x", ["4th", "2nd"]),
    ],
)
def test_filters_narrow_the_list_and_the_figures(client, query, expected):
    played = [
        single(1),
        single(2, preset="joker"),
        single(3, level="people"),
        single(4, preset="joker", players=6),
    ]
    store(guest(client), played)
    main = page(client, query)
    assert places(main) == expected
    assert figures(main).get("Games", "0") == str(len(expected))


def test_pages_keep_the_filter_and_show_each_game_once(client):
    store(guest(client), varied(90))
    seen, query, pages = [], "?rules=standard", 0
    while query:
        main, pages = page(client, query), pages + 1
        seen += links(main, "Replay")
        query = "".join(links(main, "Older")).removesuffix("#games")
    keys = Game.objects.filter(results__preset="standard").order_by("-match", "number")
    assert pages > 1
    assert seen == [f"/replay/{game.replay_key}/" for game in keys]
    assert places(page(client, "?rules=standard&page=999")) == places(main)


def test_names_are_escaped(client):
    store(guest(client), [single(1, players=2, against=("<i>Mio</i>",))])
    assert "\u2068<i>Mio</i>\u2069" in page(client).select_one(".entry").text


@pytest.mark.parametrize("path", ["/history/", "/history/export.csv"])
def test_queries_do_not_grow_with_the_record(client, path):
    player, counts = guest(client), []
    for games in (1, 150):
        store(player, varied(games))
        with CaptureQueriesContext(connection) as queries:
            client.get(path)
        counts.append(len(queries))
    assert counts[0] == counts[1]
