from types import SimpleNamespace

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Player, User
from games import tables
from games.friends import waiting_room
from games.models import Seat, Table
from rules_engine import PRESETS
from sevens_site import command, network
from tests.friends import OPEN, Friend, gather
from tests.tables import finish_game, soup

pytestmark = pytest.mark.django_db


def notice(response):
    return soup(response).select_one("#notice").text


def test_the_form_offers_four_seats_and_no_timer(client):
    checked = {i["name"]: i["value"] for i in soup(client.get("/open/")).select("main [checked]")}
    assert checked == {"players": "4", "length": "1", "timer": "0", "preset": "standard"}


def test_fetching_the_link_takes_no_seat():
    (host,) = gather("Mio")
    before = host.table
    assert Friend(host.key).page().select_one("#join")
    assert Client().head(f"/table/{host.key}/").status_code == 200
    assert (host.table, Player.objects.count()) == (before, 1)


def test_joining_twice_gives_one_seat():
    host, ann = gather("Mio", "Ann")
    assert ann.post("join", name="Ann").status_code == 200
    assert len(host.table.seats) == 2


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("", "Enter a name"),
        ("\u200b\u3164", "invisible"),
        ("あ" * 25, "up to 24"),
        ("cpu 2", "computer player"),
        ("A\0", "Null characters"),
    ],
)
def test_bad_names(client, name, message):
    (host,) = gather("Mio")
    assert message in notice(Friend(host.key).post("join", name=name))
    assert message in soup(client.post("/open/", OPEN | {"name": name})).text
    assert Seat.objects.count() == 1


def test_the_host_arranges_cpus_and_rules_and_starts_short_handed():
    (host,) = gather("Mio", players=6)
    assert "needs two players" in notice(host.post("start"))
    for _ in range(3):
        host.post("add-cpu")
    first, _, third = host.table.seats[1:]
    host.post(f"seats/{third.id}/level", level="easy")
    host.post(f"cpus/{first.id}/remove")
    assert "Remove someone first" in notice(host.post("setup", **OPEN | {"players": 2}))
    host.post("setup", players=5, preset="race", timer=40, length=3)
    host.post("start")
    table = host.table
    assert [(s.position, s.level) for s in table.seats] == [(0, ""), (1, "normal"), (2, "easy")]
    assert (table.deal.game.rules, table.timer, table.length) == (PRESETS["race"], 40, 3)


def test_a_latecomer_watches():
    host, _ = gather("Mio", "Ann", start=True)
    late = Friend(host.key)
    assert "Ask for a seat" in late.page().text
    assert late.post("join", name="Late").status_code == 200
    page = late.page()
    assert "seat in the next match" in page.text
    assert len(page.select("[data-spot]")) == 52
    assert not page.select("[data-card], #move")


def test_each_sees_the_others_in_turn_order_after_them():
    _, ann, _ = gather("Mio", "Ann", "Mio", cpus=1, start=True)
    assert [name.text for name in ann.page().select(".seat bdi")] == [
        "You",
        "(2) Mio",
        "CPU1",
        "Mio",
    ]


def test_only_the_host_has_the_hosts_powers():
    host, ann = gather("Mio", "Ann", cpus=1)
    before, cpu = host.table, host.table.seats[2].id
    actions = ["add-cpu", "start", "setup", "pace", "reopen", f"seats/{cpu}/level"]
    for other in (ann, Friend(host.key)):
        for action in (*actions, f"cpus/{cpu}/remove", f"seats/{host.seat.id}/remove"):
            response = other.post(action, level="easy", pace="fast", **OPEN)
            assert response.status_code == 403, action
    assert host.table == before


def test_a_listed_table_is_under_play_online_until_it_is_full(client):
    (unlisted,) = gather("Unlisted")
    (host,) = gather("Mio Kato", players=2, listed="on")
    page = client.get("/online/")
    assert [a["href"] for a in soup(page).select("#listed a")] == [f"/table/{host.key}/"]
    assert unlisted.key not in page.text
    host.post("add-cpu")
    assert host.key not in client.get("/online/").text


@pytest.mark.parametrize("listed", [True, False])
def test_pictures_show_only_at_unlisted_tables(listed):
    user = User.objects.create(username="mio", avatar_key="a" * 22)
    player = Player.objects.create(identity=f"user:{user.pk}", user=user)
    setup = waiting_room.Setup(PRESETS["standard"], listed=listed)
    page = Friend(waiting_room.open_table(player, "Mio", setup)).page()
    assert bool(page.select(".roster img")) != listed


@pytest.mark.parametrize(("listed", "status"), [("on", 403), ("", 200)])
def test_freeing_an_absent_friends_seat_is_no_bar(listed, status):
    host, ann = gather("Mio", "Ann", listed=listed)
    with tables.editing(host.key):
        Seat.objects.filter(name="Ann").update(absent_since=timezone.now(), present_until=None)
    host.post(f"seats/{ann.seat.id}/remove")
    assert ann.seat is None
    assert ann.post("join", name="Ann").status_code == status


def test_the_last_to_leave_closes_the_table():
    (host,) = gather("Mio", cpus=1)
    host.post("leave")
    assert "closed" in host.page().select_one("#headline").text
    assert Friend(host.key).post("join", name="Ann").status_code == 403


def test_after_a_match_the_host_can_reopen_the_waiting_room():
    host, ann, _ = gather("Mio", "Ann", "Bo", start=True)
    ann.post("leave")
    assert "Finish the match" in notice(host.post("reopen"))
    finish_game(host.key)
    host.post("reopen")
    assert Friend(host.key).post("join", name="Cy").status_code == 200
    host.post("start")
    assert [seat.name for seat in host.table.seats] == ["Mio", "Bo", "Cy"]
    assert Table.objects.get().matches.count() == 2


def test_reactions_are_fixed_and_rate_limited():
    host, ann = gather("Mio", "Ann", start=True)
    version = host.table.version
    assert ann.post("react", reaction="any words").status_code == 400
    assert Friend(host.key).post("react", reaction="nice").status_code == 403
    ann.post("react", reaction="nice")
    again = ann.post("react", reaction="hmm")
    assert (again.status_code, 1 <= int(again["Retry-After"]) <= 4) == (429, True)
    assert "Nice one!" in host.page().select_one(".reaction").text
    assert host.table.version == version


@pytest.mark.parametrize(
    ("used", "public", "invited", "warned"),
    [
        ("localhost:8000", "", "http://localhost:8000", True),
        ("127.0.0.1:8000", "http://home.example:8000/", "http://home.example:8000", False),
        ("sevens.example", "http://home.example:8000/", "http://sevens.example", False),
    ],
)
def test_the_invite_link_is_one_that_others_can_reach(settings, used, public, invited, warned):
    settings.ALLOWED_HOSTS, settings.SEVENS_PUBLIC_URL = ["*"], public
    (host,) = gather("Mio")
    page = soup(host.client.get(f"/table/{host.key}/", headers={"host": used}))
    assert (
        page.select_one("#invite-url")["value"]
        == f"{invited}/table/{host.key}/?openExternalBrowser=1"
    )
    assert ("--host 0.0.0.0" in page.select_one("#invite").text) == warned


def test_serving_the_network_picks_the_home_address(monkeypatch):
    def adapter(name, ip):
        return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)])

    found = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "172.17.0.1"),
        adapter("wlan0", "192.168.1.20"),
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(command.os, "environ", environment := {"SEVENS_EMAIL_HOST": "mail"})
    assert command.welcome_the_network("0.0.0.0", 8000) == "http://192.168.1.20:8000/"
    assert environment["SEVENS_PUBLIC_URL"] == "http://192.168.1.20:8000/"
    allowed = environment["SEVENS_ALLOWED_HOSTS"].split()
    assert "192.168.1.20" in allowed
    assert "*" not in allowed


def test_a_guest_picks_a_face_and_keeps_it_in_an_account():
    mio, ann = gather("Mio", "Ann")
    assert "listed faces" in notice(ann.post("face", face="fox"))  # a CPU's
    assert Friend(mio.key).post("face", face="owl").status_code == 403
    ann.post("face", face="owl")
    assert [face["class"][1] for face in mio.page().select(".person .face")] == ["cat", "owl"]
    secret = "a long table of sevens"
    bo = gather("Bo")[0]
    bo.post("face", face="pig")
    bo.client.post(
        "/accounts/signup/", {"username": "bo1", "password1": secret, "password2": secret}
    )
    assert Player.objects.get(user__username="bo1").face == "pig"
