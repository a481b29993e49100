"""Where clubs, shared devices, new phones and log-ins meet."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games import tables
from games.companions import keeping
from games.models import Club, Member, Move, Seat, Standing, Table
from tests.accounts.people import log_in, sign_up
from tests.friends import Friend, gather
from tests.quick import finish_game
from tests.tables import HTMX, guest, soup
from tests.together import (
    TABLE,
    club_game,
    club_of,
    entrant,
    go_away,
    press,
    tournament_of,
    visitor,
)

pytestmark = pytest.mark.django_db


def with_kid(name="Kid"):
    """Mum and Kid share a device, in Grandma's club."""
    club, (grandma, mum) = club_of("Grandma", "Mum")
    mum.post(f"/club/{club.key}/add-someone/", {"name": name})
    return club, grandma, mum


def start_all_three(club, grandma, mum):
    url = grandma.post(f"/club/{club.key}/play/").url
    ids = Member.objects.filter(is_owner=False).values_list("pk", flat=True)
    assert mum.post(f"/club/{club.key}/play/", {"who": list(ids)}).url == url
    mum.get(url), grandma.post(f"{url}start/")
    return url.split("/")[2]


def names_at(key, client):
    return [seat.name for seat in tables.current(key).seats_at(guest(client).identity)]


def statuses():
    return dict(Member.objects.values_list("name", "status"))


@pytest.mark.parametrize("way", ["the result", "the link", "the link, a season later"])
def test_the_games_that_made_a_club_count_whichever_way_a_friend_joins(way):
    mio, ann = gather("Mio", "Ann")
    ann.post("add-someone", name="Kid"), mio.post("start")
    finish_game(mio.key, Move.By.PERSON)
    mio.client.post(f"/table/{mio.key}/club/", {"title": "Sunday"})
    club = Club.objects.get()
    if way.endswith("later"):
        mio.client.post(f"/club/{club.key}/new-season/")
    door = f"/table/{mio.key}/club/" if way == "the result" else f"/clubs/join/{club.invite_key}/"
    ann.client.post(door, {"name": "Ann"})
    counted = Standing.objects.values_list("member__name", "season", "games")
    assert set(counted) == {(name, 1, 1) for name in ("Mio", "Ann", "Kid")}
    assert "Club scores" in ann.page().select_one("#to-club").text


def test_a_club_is_made_even_if_the_friend_goes_while_its_name_is_typed():
    mio, ann = gather("Mio", "Ann")
    mio.post("start")
    finish_game(mio.key, Move.By.PERSON)
    ann.post("leave")
    mio.client.post(f"/table/{mio.key}/club/", {"title": "Sunday"})
    ann.client.post(f"/clubs/join/{Club.objects.get().invite_key}/", {"name": "Ann"})
    assert set(Standing.objects.values_list("member__name", "games")) == {("Mio", 1), ("Ann", 1)}


@pytest.mark.parametrize(("has_finished", "label"), [(True, "left"), (False, "CPU")])
def test_someone_who_leaves_after_their_last_card_is_not_shown_as_a_cpu(has_finished, label):
    mio, ann = gather("Mio", "Ann")
    ann.post("face", face="koala"), mio.post("start")
    if not has_finished:
        ann.post("leave")
    finish_game(mio.key, Move.By.PERSON if has_finished else Move.By.CPU)
    ann.post("leave")
    (row,) = [each for each in mio.page().select(".sheet tbody th") if "Ann" in each.text]
    assert row.small.text.strip() == label
    assert ("koala" in str(row)) == has_finished


def test_continue_and_play_lead_members_to_one_room():
    club, (mum, ann) = club_of("Mum", "Ann")
    (old,) = {each.post(f"/club/{club.key}/play/").url for each in (mum, ann)}
    mum.post(f"{old}start/")
    yesterday = timezone.now() - timedelta(days=1)
    with tables.editing(old.split("/")[2]):
        Seat.objects.update(absent_since=yesterday, present_until=None)
    new = ann.post(f"/club/{club.key}/play/", follow=True).request["PATH_INFO"]
    assert new != old
    for page in "/", "/history/":
        (link,) = [a for a in soup(mum.get(page)).select("main a") if "Continue" in a.text]
        assert mum.get(link["href"]).url == new
    ann.post(f"{new}leave/")
    assert mum.get(link["href"]).url == old


def test_the_clubs_page_names_the_rules_of_the_table_that_play_leads_to():
    club, (mum, ann) = club_of("Mum", "Ann")
    url = mum.post(f"/club/{club.key}/play/").url
    mum.post(f"{url}setup/", TABLE | {"preset": "western"})
    now = soup(ann.get(f"/club/{club.key}/")).select_one("#now").text
    assert "Western" in now
    assert "Standard" not in now


def test_a_latecomer_who_watches_can_ask_for_a_seat_under_the_clubs_name():
    club, (mum, ann, bo) = club_of("Mum", "Ann", "Bo")
    url = f"/table/{club_game(club, [mum, ann]).key}/"
    assert soup(bo.get(url)).select_one("#take-a-seat")
    assert soup(bo.get(f"{url}seat-dialog/")).select_one("form")["hx-post"] == f"{url}join/"
    for _double_tap in range(2):
        assert bo.post(f"{url}join/", {"name": "Bobby"}, headers=HTMX).status_code == 200
    ann.get(url)
    mum.post(f"{url}next/"), ann.post(f"{url}next/")
    assert tables.current(url.split("/")[2]).labels == ["Mum", "Ann", "Bo"]


@pytest.mark.parametrize("way", ["a link", "the club's door", "the table"])
def test_kid_goes_along_to_mums_new_phone(way):
    club, grandma, mum = with_kid()
    finish_game(start_all_three(club, grandma, mum), Move.By.PERSON)
    key, phone, hers = club.tables.get().key, visitor(), Member.objects.get(name="Mum")
    grandma.post(f"/table/{key}/next/"), mum.post(f"/table/{key}/next/")
    before = list(Standing.objects.values())
    if way == "a link":
        grandma.post(f"/club/{club.key}/members/{hers.pk}/offer/")
        phone.post(f"/clubs/place/{Member.objects.get(name='Mum').claim_key}/")
    elif way == "the table":
        phone.post(f"/table/{key}/seats/{Seat.objects.get(name='Mum').pk}/ask/")
        press(grandma, grandma.get(f"/table/{key}/"), "Give it back")
    else:
        phone.post(f"/clubs/join/{club.invite_key}/", {"member": hers.pk})
        press(mum, mum.get(f"/club/{club.key}/"), "Give it back")
    assert (names_at(key, phone), names_at(key, mum)) == (["Mum", "Kid"], [])
    kid = Member.objects.get(name="Kid").player
    assert (kid.keeper, kid.results.count()) == (guest(phone), 2)
    assert list(Standing.objects.values()) == before


def test_kid_goes_along_at_a_table_of_friends():
    grandma, mum = gather("Grandma", "Mum")
    mum.post("add-someone", name="Kid"), grandma.post("start")
    phone = Friend(mum.key)
    phone.post(f"seats/{mum.seat.id}/ask")
    press(grandma.client, grandma.client.get(f"/table/{mum.key}/"), "Give it back")
    assert names_at(mum.key, phone.client) == ["Mum", "Kid"]


@pytest.mark.parametrize("group", ["club", "table"])
def test_kid_is_removed_with_mum_with_a_warning_and_comes_back_with_her(group):
    club, grandma, mum = with_kid()
    key = start_all_three(club, grandma, mum)
    if group == "club":
        page, rows, home = (
            f"/club/{club.key}/settings/",
            Member.objects,
            f"/club/{club.key}/members",
        )
    else:
        page, rows, home = f"/table/{key}/players-dialog/", Seat.objects, f"/table/{key}/seats"
    hers, his = (f"{home}/{rows.get(name=name).pk}" for name in ("Mum", "Kid"))
    assert "go too: \u2068Kid" in grandma.get(page).text
    grandma.post(f"{hers}/remove/")
    assert names_at(key, mum) == []
    assert mum.get(f"/table/{key}/").status_code == 403
    grandma.post(f"{his}/let-back/")
    assert names_at(key, mum) == []
    grandma.post(f"{hers}/let-back/")
    assert names_at(key, mum) == ["Mum", "Kid"]
    assert set(statuses().values()) == {"in"}


def test_a_child_who_was_removed_alone_stays_out_when_mum_comes_back():
    club, grandma, _mum = with_kid()
    hers, his = (
        f"/club/{club.key}/members/{Member.objects.get(name=n).pk}" for n in ("Mum", "Kid")
    )
    for action in f"{his}/remove/", f"{hers}/remove/", f"{hers}/let-back/":
        grandma.post(action)
    assert statuses() == {"Grandma": "in", "Mum": "in", "Kid": "removed"}


def test_kid_comes_back_when_mum_leaves_and_joins_again():
    club, _grandma, mum = with_kid()
    mum.post(f"/club/{club.key}/leave/")
    assert statuses()["Kid"] == "left"
    mum.post(f"/clubs/join/{club.invite_key}/", {"name": "Mum"})
    assert set(statuses().values()) == {"in"}


def test_logging_in_makes_one_ben_with_all_his_games():
    club, grandma, laptop = with_kid("Ben")
    finish_game(start_all_three(club, grandma, laptop), Move.By.PERSON)
    sign_up(laptop, "mum")
    (phone,) = gather("Mum")
    phone.post("add-someone", name="ben"), phone.post("start")
    finish_game(phone.key, Move.By.PERSON)
    phone.client.post(f"/clubs/join/{club.invite_key}/", {"name": "Mum", "someone_new": ""})
    phone.client.post(f"/club/{club.key}/add-someone/", {"name": "ben"})
    log_in(phone.client, "mum")
    ben = Player.objects.get(keeper__isnull=False)
    assert (ben.name, ben.results.count()) == ("Ben", 2)
    assert statuses() == {"Grandma": "in", "Mum": "in", "Ben": "in"}


def test_on_a_shared_device_a_replay_calls_nobody_you():
    mum, grandma = gather("Mum", "Grandma")
    mum.post("add-someone", name="Kid"), mum.post("start")
    replay = f"/replay/{finish_game(mum.key).deal.replay_key}/?seat=2&move=9"
    seats = [soup(each.client.get(replay)).select(".seat bdi") for each in (mum, grandma)]
    assert [name.text for name in seats[0]] == ["Kid", "Mum", "Grandma"]
    assert [name.text for name in seats[1]] == ["Kid", "Mum", "You"]


def test_anyone_seated_answers_for_a_silent_host_and_a_no_is_told():
    mum, _grandma, ann = gather("Mum", "Grandma", "Ann", start=True)
    go_away(Seat.objects.get(name="Grandma"))
    phone, url = Friend(mum.key), f"/table/{mum.key}/"
    for answer in "refuse", "agree":
        press(phone.client, phone.client.get(url), "Are you Grandma?")
        assert "You have asked" in phone.page().text
        reply = ann.client.get(url)
        button = soup(reply).select_one(".request").select_one(f"[name={answer}]")
        ann.client.post(button["hx-post"], {button["name"]: button["value"]})
        assert not mum.page().select(".request")
        if answer == "refuse":
            assert "the answer was no" in phone.page().text
            phone.post("withdraw")
    assert phone.seat.name == "Grandma"


def test_a_seat_whose_old_tab_is_open_is_given_only_by_that_tab_or_the_host():
    mum, grandma, ann = gather("Mum", "Grandma", "Ann", start=True)
    phone, url, seat = Friend(mum.key), f"/table/{mum.key}/", grandma.seat.id
    press(phone.client, phone.client.get(f"{url}seat-dialog/"), "Are you Grandma?")
    assert [bool(each.page().select(".request")) for each in (mum, grandma, ann)] == [1, 1, 0]
    assert ann.post(f"seats/{seat}/answer", agree=guest(phone.client).pk).status_code == 403
    press(grandma.client, grandma.client.get(url), "Give it back")
    assert phone.seat.name == "Grandma"


def test_at_a_clubs_door_a_no_is_told_and_a_request_can_be_taken_back():
    club, (mum, _grandma) = club_of("Mum", "Grandma")
    phone, door, hers = visitor(), f"/clubs/join/{club.invite_key}/", Member.objects.last()
    press(phone, phone.post(door, {"name": "Grandma"}), "I am Grandma")  # her page is still open
    press(phone, phone.get(door), "Cancel")
    assert not soup(mum.get(f"/club/{club.key}/")).select(".request")
    phone.post(door, {"member": hers.pk})
    poll = soup(phone.get(door)).select_one("#asked p")["hx-get"]
    mum.post(f"/club/{club.key}/members/{hers.pk}/answer/", {"refuse": guest(phone).pk})
    assert "HX-Refresh" in phone.get(poll).headers
    assert "the answer was no" in soup(phone.get(door)).text


@pytest.mark.parametrize("group", ["table", "club", "tournament"])
def test_a_request_stands_when_the_asker_signs_up(group):
    phone = visitor()
    if group == "table":
        host, mum = gather("Grandma", "Mum", start=True)
        leader, rows = host.client, Seat.objects
        door = home = f"/table/{host.key}/"
        phone.post(f"{door}seats/{mum.seat.id}/ask/")
    elif group == "club":
        club, (leader, _mum) = club_of("Grandma", "Mum")
        door, home, rows = f"/clubs/join/{club.invite_key}/", f"/club/{club.key}/", Member.objects
    else:
        event, leader, _ = tournament_of(0)
        entrant(event, "Mum")
        door, rows = f"/tournament/{event.key}/", event.entrants
        home = f"{door}screen/"
    if group != "table":
        phone.post(door, {"member": rows.get(name="Mum").pk})
    sign_up(phone, "mum")
    assert soup(phone.get(door)).select_one("#asked")
    press(leader, leader.get(home), "Give it back")
    assert rows.get(name="Mum").player.user.username == "mum"


def test_a_request_ends_when_the_asker_logs_in_as_a_member():
    club, (grandma, _mum, ann) = club_of("Grandma", "Mum", "Ann")
    sign_up(ann, "ann")
    phone, door = visitor(), f"/clubs/join/{club.invite_key}/"
    phone.post(door, {"member": Member.objects.get(name="Mum").pk})
    log_in(phone, "ann")
    assert phone.get(door).url == f"/club/{club.key}/"
    assert not soup(grandma.get(f"/club/{club.key}/")).select(".request")


def test_a_host_renames_a_friend_for_good_but_not_a_clubs_member():
    mio, pest = gather("Mio", "Poo")
    assert pest.post(f"seats/{mio.seat.id}/rename", name="Wee").status_code == 403
    assert mio.post(f"seats/{pest.seat.id}/rename", name="Sam").status_code == 200
    assert pest.post("rename", name="Poo").status_code == 409
    assert mio.table.labels == ["Mio", "Sam"]

    club, (mum, ann) = club_of("Mum", "Ann")
    (url,) = {each.post(f"/club/{club.key}/play/").url for each in (ann, mum)}
    address = f"{url}seats/{Seat.objects.get(name='Mum').pk}/rename/"
    assert ann.post(address, {"name": "Old"}, headers=HTMX).status_code == 403


def test_a_members_old_invitation_still_leads_to_the_club():
    """Calendars hold it."""
    club, (mum, ann) = club_of("Mum", "Ann")
    mum.post(f"/club/{club.key}/new-link/")
    assert ann.get(f"/clubs/join/{club.invite_key}/").url == f"/club/{club.key}/"
    assert visitor().get(f"/clubs/join/{club.invite_key}/").status_code == 404


def test_forgetting_someone_who_sat_at_many_tables_takes_few_queries(django_assert_max_num_queries):
    mum = Player.objects.create(identity="guest:mum")
    kid = keeping.keep(mum, "Kid", "")
    over = {"kind": "friends", "status": "finished", "rules": {}, "size": 2}
    for table in Table.objects.bulk_create(Table(**over) for _ in range(1000)):
        table.seats.create(player=kid, name="Kid", position=1)
    with django_assert_max_num_queries(60):
        keeping.forget(kid)
    assert Seat.objects.filter(stands_in=True, player=None, name="Kid").count() == 1000


def test_a_latecomer_is_listed_and_can_give_up_waiting():
    mum, ann = gather("Mum", "Ann", start=True)
    bo, cy, url = Friend(mum.key), Friend(mum.key), f"/table/{mum.key}/"
    bo.post("join", name="Bo"), cy.post("join", name="Cy")
    assert "Bo" in soup(mum.client.get(f"{url}players-dialog/")).select_one(".latecomers").text
    bo.client.post(bo.page().select_one("#next-match button")["hx-post"])
    ann.post("withdraw")
    assert [late.name for late in mum.table.latecomers] == ["Cy"]
    assert mum.table.labels == ["Mum", "Ann"]
    assert bo.page().select_one("#take-a-seat")


def test_a_table_offers_to_let_back_mum_and_not_the_child_who_went_with_her():
    grandma, mum = gather("Grandma", "Mum")
    mum.post("add-someone", name="Kid"), grandma.post("start")
    grandma.post(f"seats/{mum.seat.id}/remove")
    rows = soup(grandma.client.get(f"/table/{mum.key}/players-dialog/")).select(".barred")
    assert {row.bdi.text: bool(row.button) for row in rows} == {"Mum": True, "Kid": False}


@pytest.mark.parametrize("name", ["Mum", "Kid"])
def test_home_does_not_offer_a_removed_members_deal_of_the_week(name):
    club, grandma, mum = with_kid()
    member, week = Member.objects.get(name=name), reverse("club-week", args=[club.key])
    mum.get(week)
    url = mum.post(week, {"deal": club.week_deals.first().pk, "member": member.pk}).url
    for action, is_offered in ("remove", False), ("let-back", True):
        grandma.post(f"/club/{club.key}/members/{member.pk}/{action}/")
        assert (url.split("/")[2] in mum.get("/").text) == is_offered


def test_no_seat_is_promised_at_a_table_that_everyone_has_left():
    mum, ann = gather("Mum", "Ann", start=True)
    bo, cy = Friend(mum.key), Friend(mum.key)
    bo.post("join", name="Bo")
    finish_game(mum.key, Move.By.PERSON)
    ann.post("leave"), mum.post("leave")
    assert not bo.page().select("#next-match")
    assert not cy.page().select("#take-a-seat")


def test_play_seats_a_member_after_everyone_has_left_the_clubs_table():
    club, (mum, ann, bo) = club_of("Mum", "Ann", "Bo")
    old = club_game(club, [mum, ann]).key
    ann.post(f"/table/{old}/leave/"), mum.post(f"/table/{old}/leave/")
    assert names_at(bo.post(f"/club/{club.key}/play/").url.split("/")[2], bo) == ["Bo"]


def test_someone_who_sat_twice_and_logged_in_is_let_back_to_the_accounts_seat():
    mio, ann, again = gather("Mio", "Ann", "Again")
    sign_up(ann.client, "ann")
    mio.post("start")
    log_in(again.client, "ann")
    mio.post(f"seats/{mio.table.seats[1].id}/remove")
    assert mio.post(f"seats/{mio.table.bars[0].id}/let-back").status_code == 200
    assert [seat.is_person for seat in mio.table.seats] == [True, True, False]
