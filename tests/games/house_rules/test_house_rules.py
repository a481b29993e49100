import random
from urllib.parse import urlsplit
from zlib import crc32

import pytest
from django.http import QueryDict

from accounts.download import data_of
from accounts.models import User
from games import tables
from games.house_rules import keeping
from games.house_rules.links import Link
from games.models import HouseRules
from rules_engine import Rules
from rules_engine.rules import ALL_OPTIONS
from tests.games.home.test_home import chosen
from tests.tables import finish_game, guest, solo, soup

pytestmark = pytest.mark.django_db
GRANDMAS = Link(Rules(opener="H7", ace="high"), 7)
COVERING = Link(Rules.fitting({"stuck": "cover", "ace": "high"}), 7)
GIVING = Link(Rules.fitting({"stuck": "take", "six_then_eight": True, "scoring": "pips"}), 7)


@pytest.fixture
def mio(client):
    user = User.objects.create_user("mio")
    client.force_login(user)
    return user


def test_any_rules_come_back_from_their_link():
    rng = random.Random(1)
    for _ in range(200):
        rules = Rules.fitting({name: rng.choice(values) for name, values in ALL_OPTIONS.items()})
        link = Link(rules, rng.choice([1, 7]), rng.choice(["", "おばあちゃん & <b>"]))
        assert Link.read(QueryDict(urlsplit(link.url).query)) == link


@pytest.mark.parametrize("way", ["Open a table for friends", "Play the computer"])
@pytest.mark.parametrize("link", [GRANDMAS, COVERING, GIVING], ids=["pass", "cover", "take"])
def test_a_link_leads_to_its_game_whatever_was_played_last(client, way, link):
    client.post("/", {"players": 3, "level": "easy", "preset": "custom", "joker": "force"})
    page = soup(client.get(link.url + "&utm_source=chat&fbclid=x"))
    address = page.find("a", string=way)["href"]
    started = client.post(address, chosen(soup(client.get(address))) | {"name": "Mio"})
    table = tables.current(started.url.split("/")[2])
    assert (table.rules, table.length) == (link.rules, 7)


def test_an_address_from_before_covering_keeps_its_rules_and_name(client):
    client.post("/", {"players": 3, "level": "easy", "preset": "custom", "stuck": "cover"})
    fields = (
        "passes=3&hold_back=true&last_pass_by_choice=false&passes_in_a_row=none&bonus_passes=false"
        "&lay_sevens=true&opener=h7&eliminated_cards=face_up&joker=none&joker_last=false"
        "&ends=closed&finish=rank_all&ace=high&scoring=places"
    )
    page = soup(client.get(f"/?preset=custom&{fields}&named={crc32(fields.encode())}+Gran"))
    named = {"named": page.select_one("[name=named]")["value"]}
    table = tables.current(client.post("/", chosen(page) | named).url.split("/")[2])
    assert (table.rules, table.rules_name) == (GRANDMAS.rules, "Gran")


@pytest.mark.parametrize("link", [COVERING, GIVING], ids=["cover", "take"])
def test_covering_and_giving_are_kept(client, mio, link):
    client.post(link.url, {"name": "Ours"})
    options = QueryDict(soup(client.get("/")).select_one(".adjust [data-options]")["data-options"])
    table = tables.current(client.post("/", options.dict()).url.split("/")[2])
    assert (table.rules, table.rules_name) == (link.rules, "Ours")


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("trumps=spades", 'unknown rule "trumps"'),
        ("ace=middle", 'the rule "ace" cannot be "middle": choose from "low", "high"'),
        ("scoring=pips", '"pips" needs "finish": "first_out"'),
        ("extra_play=yes", '"extra_play": true needs "stuck": "take"'),
        ("stuck=take&passes=3", '"take" needs "passes": null'),
        ("length=4", "1, 3, 5 or 7"),
        ("<script>=1", 'unknown rule "<script>"'),
    ],
)
def test_a_bad_link_says_what_it_does_not_know(client, query, message):
    response = client.get(f"/house-rules/?{query}")
    assert response.status_code == 400
    assert message in soup(response).main.text


def test_an_account_keeps_several_and_loses_none_to_a_clash(client, mio):
    other = Link(Rules(passes=5))
    for link, name in ((GRANDMAS, "Grandma’s"), (GRANDMAS, "Grandma’s"), (other, "Kind")):
        assert client.post(link.url, {"name": name}).status_code == 302
    clash = soup(client.post(other.url, {"name": "Grandma’s"}))
    assert "other rules under that name" in clash.select_one(".errorlist").text
    for path in ("/", "/open/"):
        assert [b.text for b in soup(client.get(path)).select(".adjust bdi")] == [
            "Grandma’s",
            "Kind",
        ]
    assert data_of(mio)["house_rules"][0] == {
        "name": "Grandma’s",
        "rules": GRANDMAS.rules.as_dict(),
        "length": 7,
        "players": 0,
    }

    assert "passes=5" in client.post("/house-rules/forget/", {"name": "Kind"}).url
    assert [link.name for link in keeping.kept_by(mio)] == ["Grandma’s"]
    mio.delete()
    assert not HouseRules.objects.exists()


def test_there_is_a_limit(client, mio):
    codes = [client.post(GRANDMAS.url, {"name": f"Set {n}"}).status_code for n in range(21)]
    assert codes == [302] * keeping.MOST + [400]


def test_nobody_else_can_keep_or_remove_them(client, mio):
    client.post(GRANDMAS.url, {"name": "Ours"})
    client.force_login(User.objects.create_user("ann"))
    client.post("/house-rules/forget/", {"name": "Ours"})
    client.logout()
    assert client.post(GRANDMAS.url, {"name": "Theirs"}).url.startswith("/accounts/login/")
    assert [kept.name for kept in HouseRules.objects.all()] == ["Ours"]


def test_other_rules_are_offered_after_the_first_game_only(client):
    me, offered = guest(client), []
    for _ in range(2):
        key = finish_game(solo(me).key).key
        offered.append("Know other rules?" in client.get(f"/table/{key}/suggestion/").text)
    assert offered == [True, False]
