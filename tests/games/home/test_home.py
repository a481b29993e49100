import random

import pytest
from django.test import Client

from accounts.models import Player
from games import tables
from games.models import Game, Table
from games.words.rule_words import OPTION_WORDS, PRESET_WORDS
from rules_engine import Rules
from rules_engine.rules import ALL_OPTIONS, ALL_PRESETS
from tests.tables import finish_game, guest, solo, soup

pytestmark = pytest.mark.django_db
DEFAULTS = {"players": "4", "level": "easy", "preset": "standard"}


def start(client, **choices):
    response = client.post("/", DEFAULTS | choices)
    return tables.current(response.url.split("/")[2])


def chosen(page):
    radios = {radio["name"]: radio["value"] for radio in page.select("main input[checked]")}
    return radios | {o.parent["name"]: o["value"] for o in page.select("main option[selected]")}


def continues(client):
    return [a["href"] for a in soup(client.get("/")).select("a") if "Continue" in a.text]


def test_the_form_as_it_comes_starts_a_standard_game_of_four(client):
    table = start(client, **chosen(soup(client.get("/"))))
    assert (table.rules, table.length) == (Rules(), 1)
    assert [seat.level for seat in table.seats] == ["", "easy", "easy", "easy"]


def test_each_visitor_gets_their_own_choices_and_language(client):
    asked = [{"preset": "custom", "passes": "1"}, {"preset": "joker"}, {"preset": "custom"}]
    for choices in asked * 2:
        assert chosen(soup(client.get("/", choices))).items() >= choices.items()
    assert chosen(soup(client.get("/")))["passes"] == "3"
    english, japanese = (soup(client.get(path)) for path in ("/", "/ja/"))
    for part in (".more-rules summary", ".custom legend"):
        assert english.select_one(part).text.isascii()
        assert not japanese.select_one(part).text.isascii()


def test_a_refused_option_is_marked_for_that_visitor_alone(client):
    refused = soup(client.post("/", DEFAULTS | {"preset": "custom", "passes": "many"}))
    assert refused.select_one("[name=passes]")["aria-invalid"] == "true"
    assert not soup(client.get("/")).select(".errorlist, [aria-invalid]")


def test_looking_creates_no_rows(client):
    client.get("/")
    assert not Player.objects.exists()
    assert not Table.objects.exists()


@pytest.mark.parametrize("preset", ALL_PRESETS)
def test_a_preset_ignores_the_custom_options(client, preset):
    assert start(client, preset=preset, passes="1").rules == ALL_PRESETS[preset]


def test_every_option_and_preset_has_words():
    assert {name: set(o.values) for name, o in OPTION_WORDS.items()} == {
        name: set(values) for name, values in ALL_OPTIONS.items()
    }
    assert set(PRESET_WORDS) == {*ALL_PRESETS, "custom"}


@pytest.mark.parametrize("name", ALL_OPTIONS)
def test_custom_reaches_every_value(client, name):
    for value in ALL_OPTIONS[name]:
        table = start(client, preset="custom", **{name: str(value).lower()})
        assert table.rules == Rules.fitting({name: value})


def test_choices_are_remembered_in_this_browser_only(client):
    choices = {"players": "6", "level": "hard", "length": "3", "preset": "custom", "ends": "linked"}
    start(client, **choices)
    assert choices.items() <= chosen(soup(client.get("/"))).items()
    assert DEFAULTS.items() <= chosen(soup(Client().get("/"))).items()


def test_a_listed_rule_set_leaves_the_custom_rules_and_deals_the_usual_table(client):
    usual = {"players": "5", "level": "normal", "length": "3", "ends": "linked"}
    start(client, preset="custom", **usual)
    form = soup(client.get("/parliament/")).select_one("article form")
    url = client.post(form["action"], {i["name"]: i["value"] for i in form.select("input")}).url
    table = tables.current(url.split("/")[2])
    assert (table.rules, table.length) == (Rules.preset("parliament"), 1)
    assert [seat.level for seat in table.seats] == ["", *["normal"] * 4]
    assert (usual | {"preset": "parliament"}).items() <= chosen(soup(client.get("/"))).items()

    start(client, **usual | {"preset": "tunnel", "ends": "tunnel"})
    assert chosen(soup(client.get("/")))["ends"] == "linked"


def test_a_spoiled_cookie_gives_the_defaults(client):
    client.cookies["sevens_choices"] = "players=99&level=%ff&preset"
    assert DEFAULTS.items() <= chosen(soup(client.get("/"))).items()


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"players": "7"}, "2 to 6 players"),
        ({"players": "many"}, "2 to 6 players"),
        ({"level": "perfect"}, "listed levels"),
        ({"length": "2"}, "1, 3, 5 or 7"),
        ({"preset": "poker"}, "listed rule sets"),
        ({"preset": "custom", "passes": "4"}, "not one of the available choices"),
    ],
)
def test_impossible_settings_are_explained_and_the_rest_kept(client, choices, message):
    response = client.post("/", DEFAULTS | {"ends": "tunnel"} | choices)
    assert response.status_code == 400
    assert message in soup(response).select_one(".errorlist").text
    assert chosen(soup(response))["ends"] == "tunnel"
    assert not Table.objects.exists()


def test_deals_ignore_the_seed_of_the_random_module(client):
    for _ in range(2):
        random.seed(7)
        start(client)
    first, second = Game.objects.values_list("hands", flat=True)
    assert sorted(first) != sorted(second)


def test_continue_is_offered_to_the_owner_until_the_game_ends(client):
    key = solo(guest(client)).key
    assert continues(client) == [f"/table/{key}/"]
    assert continues(Client()) == []
    finish_game(key)
    assert continues(client) == []


def test_continue_is_offered_between_the_games_of_a_match(client):
    key = solo(guest(client), length=3).key
    finish_game(key)
    assert continues(client) == [f"/table/{key}/"]


def test_an_abandoned_game_is_not_offered(client):
    key = solo(guest(client)).key
    assert client.post(f"/table/{key}/leave/").url == "/"
    assert continues(client) == []
    assert Game.objects.get().status == "abandoned"
    assert "abandoned" in soup(client.get(f"/table/{key}/")).select_one("#headline").text


def test_every_unfinished_game_is_shown_and_told_apart(client):
    me = guest(client)
    dealt = {
        f"/table/{table.key}/": table.deal.game.hands[0] for table in (solo(me) for _ in range(5))
    }
    links = soup(client.get("/")).select(".tables a")
    shown = {a["href"]: [card["data-face"] for card in a.select(".card")] for a in links}
    assert shown == {key: list(map(str, sorted(hand)[:3])) for key, hand in dealt.items()}


def test_a_device_with_no_cookie_offers_the_level_last_played(client):
    solo(guest(client), level="hard")
    assert chosen(soup(client.get("/")))["level"] == "hard"


def test_it_says_whether_todays_deal_is_done_and_gives_the_streak(client):
    def today():
        return " ".join(soup(client.get("/")).select_one("#today small").text.split())

    assert today() == "Not played today"
    key = client.post("/daily/").url.split("/")[2]
    assert today() == "Under way"
    finish_game(key)
    assert today() == "Done for today Streak: 1 day"


def test_opening_a_table_remembers_the_rules_but_not_to_list_it(client):
    choices = {"players": "5", "timer": "40", "preset": "tunnel", "length": "3"}
    client.post("/open/", choices | {"name": "Mio", "listed": "on"})
    shown = chosen(soup(client.get("/open/")))
    assert choices.items() <= shown.items()
    assert "listed" not in shown
