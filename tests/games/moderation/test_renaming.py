"""Staff find a name anywhere, replace it everywhere, and it holds."""

from functools import partial

import pytest
from django.core import serializers

from accounts.identity import player_for
from accounts.models import Player, User
from games import models
from games.live.names import NAME_COOKIE
from games.models import Entrant, Member, Seat, Upload
from games.moderation import renaming
from tests.accounts.people import log_in, member, save_profile, sign_up
from tests.friends import OPEN, Friend, gather
from tests.games.moderation.test_moderation import found
from tests.quick import finish_game
from tests.races import at_once
from tests.replays import finished, written
from tests.tables import guest, soup
from tests.together import NEW, club_game, club_of, entrant, tournament_of, visitor

pytestmark = pytest.mark.django_db(transaction=True)

RUDE = "Émile Zq"


def page_of(player):
    return f"/admin/accounts/player/{player.pk}/change/"


def rename(staff, player, name="Sam", **more):
    assert staff.post(page_of(player), {"new_name": name} | more).status_code == 302


def where_it_is_stored(name=RUDE):
    kinds = [Player, User, *(getattr(models, each) for each in models.__all__)]
    return [
        kind.__name__
        for kind in kinds
        if hasattr(kind, "objects") and name in serializers.serialize("json", kind.objects.all())
    ]


def upload(client, *names):
    return client.post("/replay/", {"text": written(finished(), names)}).url


def left():
    gather("Mio", RUDE)[1].post("leave")


def removed():
    host, rude = gather("Mio", RUDE)
    rude.page()
    host.post(f"seats/{rude.seat.id}/remove")


def stood_in_for():
    gather("Mio", RUDE, start=True)[1].post("leave")


def latecomer():
    Friend(gather("Mio", "Ann", start=True)[0].key).post("join", name=RUDE)


def companion():
    gather("Mum")[0].post("add-someone", name=RUDE)


def in_a_club():
    club_game(*club_of("Mum", RUDE))


def in_a_tournament():
    entrant(tournament_of(0)[0], RUDE)


def display_name():
    save_profile(member()[1], display_name=RUDE)


def copied_by_a_friend():
    host, _rude = gather("Mio", RUDE, start=True)
    key = finish_game(host.key).deal.replay_key
    link = soup(host.client.get(f"/replay/{key}/")).select_one("a[download]")["href"]
    copy = host.client.post("/replay/", {"text": host.client.get(link).text}).url
    assert visitor().post(f"{copy}try/", {"move": 0, "seat": 0}).url.startswith("/table/")


@pytest.mark.parametrize(
    "use",
    [
        left,
        removed,
        stood_in_for,
        latecomer,
        companion,
        in_a_club,
        in_a_tournament,
        display_name,
        copied_by_a_friend,
    ],
)
def test_a_name_is_found_and_replaced_wherever_it_is(admin_client, use):
    use()
    assert where_it_is_stored()
    page, *_uploaders = found(admin_client, "accounts/player", "émile z")
    assert RUDE in admin_client.get(page).text
    admin_client.post(page, {"new_name": "Sam"})
    assert where_it_is_stored() == []
    assert page in found(admin_client, "accounts/player", "sam")


def test_uploads_lose_the_name_but_a_strangers_namesake_stays(admin_client):
    (rude,) = gather(RUDE)
    upload(rude.client, RUDE, "Ann", "Ann smells", "Bo")
    upload(visitor(), RUDE, "A", "B", "C")
    (page,) = found(admin_client, "accounts/player", "SMELLS")
    assert len(found(admin_client, "games/upload", "émile")) == 2
    admin_client.post(page, {"new_name": "Sam", "also": "Ann smells"})
    assert [row.record["players"] for row in Upload.objects.order_by("pk")] == [
        ["Sam", "Ann", "Sam", "Bo"],
        [RUDE, "A", "B", "C"],
    ]


@pytest.mark.parametrize("in_bulk", [True, False])
def test_a_deleted_upload_takes_its_names_from_practice_tables(admin_client, client, in_bulk):
    visitor().post(f"{upload(client, 'Ann', RUDE, 'Bo', 'Cy')}try/", {"move": 0, "seat": 0})
    assert where_it_is_stored() == ["Seat", "Upload"]
    pk = Upload.objects.get().pk
    data = {"post": "yes", "action": "delete_selected", "_selected_action": pk}
    admin_client.post("/admin/games/upload/" + ("" if in_bulk else f"{pk}/delete/"), data)
    assert where_it_is_stored() == []


def test_a_code_is_found_as_the_screen_shows_it_and_any_text_is_safe(admin_client):
    tournament, *_people = tournament_of(1)
    code = f"{tournament.code[:3]} {tournament.code[3:]}"
    (page,) = found(admin_client, "games/tournament", code)
    assert len(found(admin_client, "accounts/player", code)) == 1
    results = soup(admin_client.get("/admin/accounts/player/", {"q": code}))
    assert results.select_one("#groups a")["href"] == page
    for text in "(.*[\\", "ß" * 5000, "a\0b", "🂡#&~":
        assert admin_client.get("/admin/accounts/player/", {"q": text}).status_code == 200


def test_the_users_page_leads_to_the_one_action(admin_client):
    user, _client = member("Émile")
    (player_page,) = found(admin_client, "accounts/player", "émile")
    (page,) = found(admin_client, "accounts/user", "éMILE")
    form = soup(admin_client.get(page))
    assert not form.select("[name=display_name]")
    assert form.select_one(".field-shown_as a")["href"] == player_page == page_of(user.player)


def test_labels_stay_unique(admin_client):
    _host, rude = gather("sam", RUDE, start=True)
    club, (owner, _sam) = club_of("Mum", "Sam")
    rude.client.post(f"/clubs/join/{club.invite_key}/", {"name": RUDE})
    club_game(club, [owner, rude.client])
    player = guest(rude.client)
    rename(admin_client, player)
    rude.client.post(f"/club/{club.key}/play/")
    assert renaming.names_of(player) == {"(2) Sam"}


@pytest.mark.parametrize("then", ["nothing", "sign up", "log in", "new phone"])
def test_the_name_holds_until_it_is_lifted(admin_client, then):
    host, rude = gather("Mio", RUDE)
    rename(admin_client, guest(rude.client))
    if then == "sign up":
        sign_up(rude.client)
    elif then == "log in":
        save_profile(member()[1], display_name=RUDE)
        log_in(rude.client)
    elif then == "new phone":
        seat, rude = rude.seat.id, Friend(host.key)
        rude.post(f"seats/{seat}/ask")
        host.post(f"seats/{seat}/answer", agree=guest(rude.client).pk)
    client, seat = rude.client, Seat.objects.get(name="Sam")

    assert "staff set this name" in rude.post("rename", name=RUDE).text
    assert "staff set this name" in host.post(f"seats/{seat.pk}/rename", name=RUDE).text
    for _tap in range(2):
        rude.post("add-someone", name=RUDE)
    client.post(f"/table/{gather('Bo')[0].key}/join/", {"name": RUDE})
    client.post("/open/", OPEN | {"name": RUDE})
    client.post(f"/clubs/join/{club_of('Mum')[0].invite_key}/", {"name": RUDE} | NEW)
    club_of(RUDE, owner=client)
    entrant(tournament_of(0)[0], RUDE, client)
    save_profile(client, display_name=RUDE)
    assert where_it_is_stored() == []
    named = [kind.objects.filter(name__endswith="Sam").count() for kind in (Seat, Member, Entrant)]
    assert named == [4, 2, 1]
    assert Player.objects.exclude(keeper=None).count() == 1

    lift = {"action": "lift", "_selected_action": seat.player_id}
    admin_client.post("/admin/accounts/player/", lift)
    assert Player.objects.filter(name_is_held=True).count() == (then == "new phone")  # the old one
    assert soup(client.get("/open/")).select_one("[name=name]")["value"] == "Sam"
    assert client.cookies[NAME_COOKIE].value == "Sam"
    rude.post("rename", name="Émile")
    client.get("/open/")
    assert Seat.objects.get(pk=seat.pk).name == "Émile"
    assert client.cookies[NAME_COOKIE].value != "Sam"


def test_a_guest_who_logs_in_to_a_held_account_brings_no_name_along(admin_client):
    rename(admin_client, player_for(member()[0]))
    log_in(gather(RUDE)[0].client)
    assert where_it_is_stored() == []


@pytest.mark.parametrize("whom", ["guest", "account", "user"])
def test_renaming_someone_who_is_logging_in(admin_client, whom):
    for n in range(4):
        user, _client = member(f"Ada{n}")
        name = f"Zq{n}"
        _host, rude = gather("Mio", name, start=True)
        for _ in range(2):
            club_of(name, owner=rude.client, title=f"Club {_}")
        entrant(tournament_of(0)[0], name, rude.client)
        player = guest(rude.client) if whom == "guest" else player_for(user)
        page = f"/admin/accounts/user/{user.pk}/change/" if whom == "user" else page_of(player)
        data = {"new_name": "Sam", "username": f"ada{n}", "is_active": "on"}
        replies = at_once(
            partial(admin_client.post, page, data, follow=True),
            partial(log_in, rude.client, user.username),
        )
        assert [reply.status_code for reply in replies] == [200, 302]
        is_too_late = (
            "Search for them again" in replies[0].text or "doesn’t exist" in replies[0].text
        )
        assert whom == "user" or is_too_late or where_it_is_stored(name) == []
