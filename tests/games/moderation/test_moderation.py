import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission

from accounts.identity import player_for
from accounts.models import User
from games.daily import days, standings
from games.models import Club, Rating, Result, Table
from games.ratings import standing
from tests.accounts.people import member
from tests.clock import advance_tournaments
from tests.friends import gather
from tests.quick import finish_game
from tests.tables import guest, soup
from tests.together import club_game, club_of, entrant, tournament_of

pytestmark = pytest.mark.django_db(transaction=True)


def found(staff, page, text):
    links = soup(staff.get(f"/admin/{page}/", {"q": text})).select("#result_list tbody th a")
    return [link["href"].split("?")[0] for link in links]


def close(staff, page, row):
    return staff.post(f"/admin/{page}/", {"action": "close", "_selected_action": row})


def test_a_guest_is_found_by_name_and_renamed_everywhere(admin_client):
    host, rude = gather("Mio", "Zqrude", start=True)
    replay = finish_game(host.key).deal.replay_key
    club, (owner,) = club_of("Mum")
    rude.client.post(f"/clubs/join/{club.invite_key}/", {"name": "Zqrude"})
    in_club = club_game(club, [owner, rude.client]).deal.replay_key
    tournament, organiser, _players = tournament_of(0)
    entrant(tournament, "Zqrude 2", rude.client)

    (page,) = found(admin_client, "accounts/player", "zqr")
    assert "Zqrude, Zqrude 2" in admin_client.get(page).text
    assert "computer player" in admin_client.post(page, {"new_name": "CPU1"}).text
    assert admin_client.post(page, {"new_name": "Sam"}).status_code == 302
    for client, path in [
        (host.client, f"/table/{host.key}/"),
        (host.client, f"/replay/{replay}/"),
        (host.client, "/history/"),
        (owner, f"/club/{club.key}/"),
        (owner, f"/replay/{in_club}/"),
        (organiser, f"/tournament/{tournament.key}/screen/"),
    ]:
        text = client.get(path, follow=True).text
        assert ("Sam" in text, "Zqrude" in text) == (True, False), path
    assert LogEntry.objects.get().object_id == str(guest(rude.client).pk)


def test_a_club_is_renamed_and_deleted_and_its_games_stay(admin_client):
    club, clients = club_of("Mum", "Kit", title="Zqrude")
    club_game(club, clients)
    (page,) = found(admin_client, "games/club", "Kit")
    admin_client.post(page, {"name": "Sunday"})
    for path in "/", f"/club/{club.key}/":
        assert "Sunday" in clients[1].get(path).text
    assert admin_client.get(page.replace("change", "delete")).status_code == 200
    admin_client.post(page.replace("change", "delete"), {"post": "yes"})
    assert not Club.objects.exists()
    assert Result.objects.count() == LogEntry.objects.count() == 2


def test_a_tournament_is_renamed_and_ended(admin_client):
    tournament, organiser, players = tournament_of(4)
    organiser.post(f"/tournament/{tournament.key}/start/")
    advance_tournaments()
    (page,) = found(admin_client, "games/tournament", tournament.code)
    admin_client.post(page, {"name": "Class 4"})
    close(admin_client, "games/tournament", tournament.pk)
    advance_tournaments()
    tournament.refresh_from_db()
    assert (tournament.name, tournament.has_ended) == ("Class 4", True)
    assert Table.objects.get().status == Table.Status.ABANDONED
    assert "Class 4" in players[0].get(f"/tournament/{tournament.key}/").text
    assert LogEntry.objects.count() == 2


@pytest.mark.parametrize("stage", ["waiting", "playing", "finished"])
def test_a_closed_table_cannot_be_started_again(admin_client, stage):
    host, ann = gather("Mio", "Ann", start=stage != "waiting")
    if stage == "finished":
        finish_game(host.key)
    assert found(admin_client, "games/table", "Ann")
    close(admin_client, "games/table", host.table.id)
    for action in "start", "reopen", "next":
        assert {host.post(action).status_code, ann.post(action).status_code} == {403}
    assert host.page().select("#table")
    assert all(Result.objects.filter(place=None).values_list("excused", flat=True))
    assert LogEntry.objects.get().change_message == "Closed."


def test_staff_who_may_only_look_can_close_nothing():
    user, staff = member()
    User.objects.update(is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    (host,) = gather("Mio")
    close(staff, "games/table", host.table.id)
    assert host.table.status == Table.Status.WAITING
    page = f"/admin/accounts/player/{guest(host.client).pk}/change/"
    assert "Mio" in staff.get(page).text
    assert staff.post(page, {"new_name": "Sam"}).status_code == 403


def test_a_hidden_account_is_in_no_ranking():
    user, ada = member()
    Rating.objects.create(player=player_for(user), mu=1600, sigma=1, listed=True)
    finish_game(ada.post("/daily/").url.split("/")[2])
    assert len(standing.leaders()) == len(standings.ranking(days.today())) == 1
    User.objects.update(is_hidden=True)
    assert standing.leaders() == standings.ranking(days.today()) == []
    assert "hidden your name" in ada.get("/leaderboard/").text
