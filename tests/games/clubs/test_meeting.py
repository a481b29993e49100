"""Play leads to where the others are."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import tables
from games.clubs import playing
from games.models import Club, Member, Move, Seat, Standing, Table
from tests.friends import gather
from tests.quick import finish_game
from tests.tables import soup
from tests.together import club_game, club_of, visitor

pytestmark = pytest.mark.django_db


def play(club, client):
    url = client.post(f"/club/{club.key}/play/").url
    client.get(url)
    return url.split("/")[2]


def everyone_left(key, **ago):
    with tables.editing(key) as table:
        since = timezone.now() - timedelta(**ago)
        Seat.objects.filter(table=table.id, level="").update(absent_since=since, present_until=None)


def seated(key):
    return [seat.name for seat in tables.current(key).people]


def test_a_latecomer_watches_and_sits_down_for_the_next_match():
    club, (mum, dad, ann) = club_of("Mum", "Dad", "Ann")
    key = play(club, mum)
    play(club, dad)
    for action in "add-cpu", "add-cpu", "start":
        mum.post(f"/table/{key}/{action}/")
    assert play(club, ann) == play(club, ann) == key
    assert "You have a seat in the next match" in ann.get(f"/table/{key}/").text
    finish_game(key)
    assert "Waiting for the next match" in mum.get(f"/table/{key}/").text
    mum.post(f"/table/{key}/next/"), dad.post(f"/table/{key}/next/")
    assert (seated(key), tables.current(key).status) == (["Mum", "Dad", "Ann"], "waiting")
    assert len(tables.current(key).seats) == 4


def test_a_locked_phone_keeps_the_room_and_a_second_opens_only_when_it_is_full():
    club, clients = club_of(*"ABCDE")
    key = play(club, clients[0])
    everyone_left(key, minutes=5)
    assert [play(club, client) == key for client in clients[1:]] == [True, True, True, False]


def test_a_result_that_everyone_has_just_left_becomes_the_waiting_room():
    club, (mum, dad, ann) = club_of("Mum", "Dad", "Ann")
    key = club_game(club, [mum, dad]).key
    everyone_left(key, minutes=3)
    assert play(club, ann) == play(club, mum) == key
    assert seated(key) == ["Mum", "Dad", "Ann"]


def test_yesterdays_room_does_not_come_back():
    club, (mum, dad) = club_of("Mum", "Dad")
    old = play(club, mum)
    play(club, dad)
    everyone_left(old, days=1)
    Club.objects.update(length=3)
    playing.close_old_rooms()
    assert old not in dad.get("/").text
    new = play(club, mum)
    playing.close_old_rooms()
    assert (seated(new), tables.current(new).length) == (["Mum"], 3)
    assert Table.objects.get(status="waiting").key == new


def test_a_game_that_the_computer_played_counts_for_nobody():
    club, (mum, dad) = club_of("Mum", "Dad")
    key = play(club, mum)
    play(club, dad)
    mum.post(f"/table/{key}/start/")
    finish_game(key, Move.By.COVER)
    assert not Standing.objects.filter(games__gt=0).exists()


def test_making_a_club_asks_the_others_and_keeps_them_at_one_table():
    mum, dad, ann = gather("Mum", "Dad", "Ann", start=True)
    finish_game(mum.key, Move.By.PERSON)
    mum.post("club", title="Us")
    club = Club.objects.get()
    assert Member.objects.count() == 1
    assert "Join the club" in dad.page().text
    assert visitor().post(f"/table/{mum.key}/club/", follow=True).status_code == 403
    dad.post("club")
    assert dict(Standing.objects.values_list("member__name", "games")) == {"Mum": 1, "Dad": 1}
    assert "Join the club" not in dad.page().text
    assert "Join the club" in ann.page().text
    assert play(club, dad.client) == play(club, mum.client) == mum.key


def test_an_open_page_follows_the_club_and_an_old_link_says_what_happened():
    club, (mum, dad) = club_of("Mum", "Dad")
    url = f"/club/{club.key}/"

    def marker():
        return soup(dad.get(url)).select_one("[data-reloads]")["data-reloads"]

    markers = {marker()}
    mum.post(f"{url}new-link/")
    markers.add(marker())
    mum.post(f"{url}members/{Member.objects.get(name='Dad').pk}/hand-over/")
    assert len(markers | {marker()}) == 3
    old = visitor().get(f"/clubs/join/{club.invite_key}/")
    assert (old.status_code, "was replaced" in old.text) == (404, True)
    mum.post(f"{url}leave/")
    assert mum.get(url).url == "/"
