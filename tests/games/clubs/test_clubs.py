from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts.models import Player
from games import tables
from games.clubs import facts, scores
from games.models import Club, Game, Member, Move, Result, Seat, Standing
from games.owners.tidying import tidy
from games.tables import actions
from tests.accounts.people import log_in, member, sign_up
from tests.quick import finish_game
from tests.tables import guest, soup, to_a_persons_turn
from tests.together import TABLE, club_game, club_of, visitor

pytestmark = pytest.mark.django_db


def table_of(client, url):
    rows = soup(client.get(url)).select("#season tbody tr")
    return {row.th.text: [cell.text for cell in row.select("td")] for row in rows}


def friends(*names, **choices):
    clients = [visitor() for _ in names]
    url = clients[0].post("/open/", TABLE | choices | {"name": names[0]}).url
    for client, name in zip(clients[1:], names[1:], strict=True):
        client.post(f"{url}join/", {"name": name})
    clients[0].post(f"{url}start/")
    return url, url.split("/")[2], clients


def rematch(key):
    for seat in tables.current(key).people:
        Seat.objects.filter(pk=seat.id).update(ready=True)
    with tables.editing(key):
        pass
    actions.deal_for_those_here(tables.current(key))


def test_play_gathers_the_members_and_their_game_counts_once():
    club, (mio, ann, bo) = club_of("Mio", "Ann", "Bo")
    url = mio.post(f"/club/{club.key}/play/").url
    mio.get(url)
    assert "Mio" in soup(bo.get(f"/club/{club.key}/")).select_one("#now").text
    assert "At the table: \u2068Mio" in bo.get("/").text
    table = club_game(club, [mio, ann], cpus=2)
    for client in mio, ann:
        client.post(f"/table/{table.key}/leave/")
    club_game(club, [bo], cpus=1)  # alone against the computer
    scores.count(club, Game.objects.values_list("pk", flat=True))

    ahead = table.deal.game.places[0] < table.deal.game.places[1]
    shown = table_of(bo, f"/club/{club.key}/")
    assert {name: (row[1], row[3]) for name, row in shown.items()} == {
        "Mio": ("1", "100%" if ahead else "0%"),
        "Ann": ("1", "0%" if ahead else "100%"),
    }
    page = soup(mio.get(f"/club/{club.key}/"))
    assert page.select_one("#rivals tbody tr").text == ("Ann 1 0" if ahead else "Ann 0 1")
    assert page.select_one("#past-games a")["href"] == f"/replay/{table.deal.replay_key}/"

    Standing.objects.update(games=9)
    call_command("rebuild_clubs")
    assert table_of(bo, f"/club/{club.key}/") == shown

    for _ in range(2):
        mio.post(f"/club/{club.key}/new-season/")
    assert Club.objects.get().season == 2
    assert table_of(bo, f"/club/{club.key}/") == {}
    assert table_of(bo, f"/club/{club.key}/season/1/") == shown


def test_the_table_is_fair_across_sizes():
    def table(*games):
        Standing.objects.all().delete()
        scores._add([scores.Counted(0, 1, dict(zip(ids, g, strict=False))) for g in games], 1)
        return [
            (ids.index(x.member_id), x.rank, x.score) for x in facts.season.read((club.pk, 1)).lines
        ]

    club, _clients = club_of(*"ABCDEF")
    ids = list(Member.objects.order_by("pk").values_list("pk", flat=True))
    even = table((1, 2), (2, 1), (1, 1), (1, 2, 3, 4, 5, 6), (6, 5, 4, 3, 2, 1))
    assert {score for *_, score in even} == {50}
    assert table((2, 3, 1), (1, 2), (2, 1)) == [(0, 1, 50), (1, 2, 33), (2, None, 100)]


def test_a_result_becomes_a_club_and_rematches_keep_a_tally():
    url, key, (mio, ann) = friends("Mio", "Ann")
    winners = [finish_game(key, Move.By.PERSON).deal.game.places.index(1)]
    page = soup(ann.get(url))
    assert page.select_one("#to-club").text.strip() == "Make it a club"
    assert not page.select("#tally")
    assert visitor().post(f"{url}club/", {"title": "Not mine"}).status_code == 403
    made = ann.post(f"{url}club/", {"title": "Sunday"}).url
    assert mio.post(f"{url}club/", {"title": "Too late"}).status_code == 200
    assert mio.post(f"{url}club/").url == made

    rematch(key)
    winners.append(finish_game(key, Move.By.PERSON).deal.game.places.index(1))
    assert [row[1] for row in table_of(mio, made).values()] == ["2", "2"]
    tally = soup(ann.get(url)).select_one("#tally").text
    for seat, name in enumerate(["Mio", "You"]):
        assert (f"{name} {winners.count(seat)}" in tally) == (seat in winners)


def test_the_host_may_allow_hint_and_everyone_sees_it():
    url, key, (mio, ann) = friends("Mio", "Ann")
    table = to_a_persons_turn(key)
    mover, allow = (mio, ann)[table.to_move.position], f"{url}seats/{table.to_move.id}/hint/"
    ann.post(allow, {"allow": "yes"})
    assert mover.post(f"{url}hint/", {"version": table.version}).status_code == 403
    mio.post(allow, {"allow": "yes"})
    assert soup(visitor().get(url)).select(".seat .may-hint")
    assert [bool(soup(c.get(url)).select("#hint")) for c in (mio, ann)] == [
        mover is mio,
        mover is ann,
    ]
    assert mover.post(f"{url}hint/", {"version": table.version}).status_code == 200

    url, key, (mio, ann) = friends("Mio", "Ann", rated="on")
    mio.post(f"{url}seats/{tables.current(key).seats[1].id}/hint/", {"allow": "yes"})
    assert not any(seat.may_hint for seat in tables.current(key).seats)


OWNERS = ["settings", "new-link", "new-season", "delete"]
OWNERS += [f"members/%s/{act}" for act in ("remove", "hand-over", "offer", "let-back")]


@pytest.mark.parametrize("action", [*OWNERS, "play", "leave"])
def test_each_action_as_owner_member_removed_member_and_outsider(action):
    def state():
        return [list(model.objects.order_by("pk").values()) for model in (Club, Member, Seat)]

    club, (owner, ann, gone, _bo) = club_of("Mio", "Ann", "Gone", "Bo")
    if action == "new-season":
        club_game(club, [owner, ann])
    ids = dict(Member.objects.values_list("name", "pk"))
    owner.post(f"/club/{club.key}/members/{ids['Gone']}/remove/")
    path = action.replace("%s", str(ids["Gone" if "back" in action else "Bo"]))
    url, data, before = f"/club/{club.key}/{path}/", TABLE | {"title": "Renamed"}, state()
    for client in (visitor(), gone, *[ann] * (action in OWNERS)):
        assert client.post(url, data).status_code == 403
        assert state() == before
    entitled = owner if action in OWNERS else ann
    assert entitled.post(url, data).status_code == 302
    assert (after := state()) != before

    # A second press does nothing more, unless it asks for a fresh link.
    refusal = {"delete": 404, "members/%s/hand-over": 403}.get(action)
    assert entitled.post(url, data).status_code == (refusal or 302)
    assert (state() == after) == (action not in ("new-link", "members/%s/offer"))


def test_outsiders_see_nothing_and_an_old_link_or_a_removed_member_cannot_join():
    club, (mio, ann) = club_of("Mio", "Ann")
    table = ann.post(f"/club/{club.key}/play/").url
    mio.post(f"/club/{club.key}/play/")
    mio.post(f"/club/{club.key}/members/{Member.objects.get(name='Ann').pk}/remove/")
    for path in ("/club/%s/", "/club/%s/season/1/", "/club/%s/settings/", "/live/club/%s/"):
        assert {c.get(path % club.key).status_code for c in (ann, visitor())} == {403}
    assert ann.post(f"{table}join/", {"name": "Ann"}).status_code == 403
    link = f"/clubs/join/{club.invite_key}/"
    assert ann.post(link, {"name": "Ann"}).status_code == 403
    mio.post(f"/club/{club.key}/new-link/")
    assert visitor().post(link, {"name": "Cy"}).status_code == 404
    assert mio.get(f"/club/{club.key}/").status_code == 200


def test_a_new_phone_gets_the_place_once_with_its_games():
    club, (mio, ann) = club_of("Mio", "Ann")
    club_game(club, [mio, ann])
    mio.post(f"/club/{club.key}/members/{Member.objects.get(name='Ann').pk}/offer/")
    link = soup(mio.get(f"/club/{club.key}/settings/")).select_one(".claim input")["value"]
    phone = visitor()
    phone.post(f"/clubs/join/{club.invite_key}/", {"name": "Ann again"})
    assert phone.get(link).status_code == 200
    assert mio.post(link).status_code == 403
    assert "is here already" in phone.post(link, follow=True).text
    phone.post(f"/club/{club.key}/leave/")
    for again in (phone.post, phone.post, phone.get):
        assert again(link).url == f"/club/{club.key}/"
    assert visitor().post(link).status_code == 403
    assert ann.get(f"/club/{club.key}/").status_code == 403
    assert soup(phone.get(f"/club/{club.key}/")).select_one("[aria-current] bdi").text == "Ann"
    assert len(soup(phone.get("/history/")).select(".entry")) == 1


def test_membership_follows_a_guest_is_downloaded_and_the_club_passes_on():
    user, laptop = member()
    club, (phone, ann, _bo) = club_of("Mio", "Ann", "Bo")
    Player.objects.update(created_at=timezone.now() - timedelta(days=9))
    tidy()
    club_game(club, [phone, ann])
    laptop.post(f"/clubs/join/{club.invite_key}/", {"name": "Mio at home"})
    log_in(phone)
    (place,) = laptop.get("/accounts/data/").json()["clubs"]
    assert (place["name"], place["is_owner"], len(place["games"])) == ("Mio", True, 1)

    user.delete()
    assert Member.objects.get(is_owner=True).player == guest(ann)
    assert set(table_of(ann, f"/club/{club.key}/")) == {"Former member", "Ann"}
    alone = visitor()
    club_of("Di", owner=alone)
    sign_up(alone, "Di")
    Player.objects.get(user__username="Di").user.delete()
    assert Club.objects.count() == 1


def test_limits_and_bad_input_are_explained(monkeypatch):
    monkeypatch.setattr("games.clubs.group.MOST_MEMBERS", 2)
    monkeypatch.setattr("games.clubs.group.MOST_CLUBS", 1)
    club, (mio, _ann) = club_of("Mio", "Ann")
    full = visitor().post(f"/clubs/join/{club.invite_key}/", {"name": "Bo"}, follow=True)
    assert "up to 2 members" in full.text
    assert mio.post("/clubs/new/", TABLE | {"title": "Sunday", "name": "Mio"}).status_code == 302
    assert "up to 1 clubs" in mio.post("/clubs/new/", TABLE | {"title": "B", "name": "Mio"}).text
    for title in ("", "\u200b", "x" * 61):
        reply = visitor().post("/clubs/new/", TABLE | {"title": title, "name": "Bo"})
        assert soup(reply).select(".errorlist")
    assert "Hand the club over" in mio.post(f"/club/{club.key}/leave/", follow=True).text
    assert Club.objects.count() == 1


def test_past_games_show_a_tie_as_a_tie():
    club, members = club_of("Mio", "Ann", "Bo")
    club_game(club, members)
    for position, place in enumerate((1, 3, 1)):
        Result.objects.filter(position=position).update(place=place)
    line = soup(members[0].get(f"/club/{club.key}/")).select_one("#past-games li")
    assert line.text.split()[:5] == ["Mio", "=", "Bo", "›", "Ann"]
