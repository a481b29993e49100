"""One label, one holder, and removal that takes effect everywhere."""

import re
from pathlib import Path

import pytest
from websockets import ConnectionClosed

from games import tables
from games.models import Entrant, Member, Result, Score, Seat, Sitting, Standing
from games.tournaments import rounds
from tests.accounts.people import sign_up
from tests.friends import Friend, gather
from tests.tables import HTMX, guest, soup
from tests.together import (
    club_game,
    club_of,
    entrant,
    finish_round,
    go_away,
    press,
    tournament_of,
    visitor,
)

pytestmark = pytest.mark.django_db


def test_namesakes_keep_their_labels_everywhere_when_one_is_removed():
    tournament, organiser, _ = tournament_of(2)
    mios = [entrant(tournament, name) for name in ("Mio", "mio", "Mio")]
    url = f"/tournament/{tournament.key}/"
    organiser.post(f"{url}players/{Entrant.objects.get(name='Mio').pk}/remove/")
    assert "You are in, (3) Mio" in soup(mios[2].get(url)).text
    organiser.post(f"{url}start/")
    assert {"(2) mio", "(3) Mio"} < set(Seat.objects.values_list("name", flat=True))
    finish_round(tournament)
    assert {"(2) mio", "(3) Mio"} < set(Score.objects.values_list("name", flat=True))
    assert ",(3) Mio," in organiser.get(f"{url}standings.csv").text


def test_a_seats_label_stays_when_its_namesake_leaves():
    first, second = gather("Mio", "Mio")
    first.post("leave")
    assert second.table.labels == ["(2) Mio"]
    assert second.post("rename", name="Mia").status_code == 200
    assert second.table.labels == ["Mia"]
    assert second.post("rename", name="CPU1").status_code == 400


def test_you_can_correct_your_name_unless_the_organiser_set_it():
    tournament, organiser, _ = tournament_of(0)
    url, eve = f"/tournament/{tournament.key}/", entrant(tournament, "Eev")
    eve.post(f"{url}leave/")
    eve.post(url, {"name": "Eve"})
    assert Entrant.objects.get().name == "Eve"
    eve.post(f"/tournament/{tournament.key}/rename/", {"name": "Evie"})
    assert Entrant.objects.get().name == "Evie"
    organiser.post(f"{url}players/{Entrant.objects.get().pk}/rename/", {"name": "Eve B"})
    reply = eve.post(f"/tournament/{tournament.key}/rename/", {"name": "Poo"}, follow=True)
    assert "was set for you" in reply.text
    assert Entrant.objects.get().name == "Eve B"


def test_the_next_pupil_at_a_shared_computer_is_asked_and_the_last_keeps_her_scores():
    tournament, organiser, (computer, *_) = tournament_of(4)
    organiser.post(f"/tournament/{tournament.key}/start/")
    finish_round(tournament)
    question = computer.post("/join/", {"code": tournament.code, "name": "Bo"})
    press(computer, question, "I am someone new")
    assert Entrant.objects.get(player=guest(computer)).name == "Bo"
    assert Sitting.objects.get(entrant__name="P0").score is not None
    assert not Result.objects.filter(player=guest(computer)).exists()


def test_grandma_gets_her_seat_back_with_its_hand_when_the_host_agrees():
    mum, grandma, ann = gather("Mum", "Grandma", "Ann", start=True)
    hand = [card["data-card"] for card in grandma.page().select("#hand [data-card]")]
    phone = Friend(mum.key)
    assert "Are you" not in phone.page().text
    go_away(seat := Seat.objects.get(name="Grandma"))
    press(phone.client, phone.client.get(f"/table/{mum.key}/"), "Are you Grandma?")
    asker = guest(phone.client).pk
    for other in Friend(mum.key), phone:
        assert other.post(f"seats/{seat.pk}/answer", agree=asker).status_code == 403
    mum.post(f"seats/{seat.pk}/answer", agree=asker + 1)
    assert phone.seat is None
    press(mum.client, mum.client.get(f"/table/{mum.key}/"), "Give it back")
    assert [card["data-card"] for card in phone.page().select("#hand [data-card]")] == hand
    assert grandma.seat is None
    assert "is back, in another browser" in ann.page().text
    assert Result.objects.get(position=1).player_id == asker


def test_anyone_seated_can_give_back_the_hosts_seat_but_never_an_accounts():
    mum, ann, dad = gather("Mum", "Ann", "Dad")
    sign_up(dad.client)
    go_away(*Seat.objects.exclude(name="Ann"))
    phone = Friend(mum.key)
    assert [button.text for button in phone.page().select("#away .button")] == ["Are you Mum?"]
    assert phone.post(f"seats/{Seat.objects.get(name='Dad').pk}/ask").status_code == 403
    phone.post(f"seats/{mum.seat.id}/ask")
    press(ann.client, ann.client.get(f"/table/{mum.key}/"), "Give it back")
    assert phone.seat.is_host


def test_a_member_on_a_new_phone_gets_her_scores_back():
    club, (mum, grandma) = club_of("Mum", "Grandma")
    club_game(club, [mum, grandma])
    before, door = list(Standing.objects.values()), f"/clubs/join/{club.invite_key}/"
    go_away(*Seat.objects.all())
    phone = visitor()
    assert "Are you Mum" not in soup(phone.get(door)).text
    press(phone, phone.post(door, {"name": "grandma"}), "I am Grandma")
    waiting = soup(phone.get(door)).select_one("#asked p")["hx-get"]
    assert phone.get(waiting).status_code == 204
    press(mum, mum.get(f"/club/{club.key}/"), "Give it back")
    assert "HX-Refresh" in phone.get(waiting).headers
    assert "Grandma is back" in soup(phone.get(door, follow=True)).text
    assert grandma.get(f"/club/{club.key}/").status_code == 403
    assert list(Standing.objects.values()) == before


def test_an_organiser_cannot_take_a_pupils_place():
    tournament, organiser, _ = tournament_of(1)
    organiser.post(f"/tournament/{tournament.key}/", {"member": Entrant.objects.get().pk})
    assert Entrant.objects.get().asked_by is None


def test_confirming_anothers_new_phone_link_loses_nothing():
    club, (mum, ann, bo) = club_of("Mum", "Ann", "Bo")
    club_game(club, [mum, ann, bo])
    before = list(Standing.objects.values()), list(Member.objects.values("pk", "player"))
    mum.post(f"/club/{club.key}/members/{Member.objects.get(name='Bo').pk}/offer/")
    reply = ann.post(f"/clubs/place/{Member.objects.get(name='Bo').claim_key}/", follow=True)
    assert "is here already" in reply.text
    assert (list(Standing.objects.values()), list(Member.objects.values("pk", "player"))) == before


def test_a_removed_member_reaches_no_rematch_tournament_or_old_table_until_let_back():
    club, (mum, ann, bo) = club_of("Mum", "Ann", "Bo")
    url = f"/table/{club_game(club, [ann, mum, bo]).key}/"
    tournament, _, _ = tournament_of(0, organiser=mum, query=f"?club={club.key}")
    entrant(tournament, "Ann", ann)
    mum.get(url), bo.get(url)
    ann.post(f"{url}next/")
    member = f"/club/{club.key}/members/{Member.objects.get(name='Ann').pk}"
    mum.post(f"{member}/remove/")
    assert "removed you" in ann.get(url).text
    for action in "reopen", "next", "join":
        assert ann.post(f"{url}{action}/", {"name": "Ann"}, headers=HTMX).status_code == 403
    mum.post(f"{url}next/"), bo.post(f"{url}next/")
    assert [seat.name for seat in tables.current(url.split("/")[2]).people] == ["Mum", "Bo"]
    assert Entrant.objects.get().status == "removed"
    mum.post(f"{member}/let-back/")
    assert ann.get(f"/club/{club.key}/").status_code == ann.get(url).status_code == 200
    assert Entrant.objects.get().status == "in"


def test_someone_let_back_at_a_result_has_their_seat_and_no_stale_notice():
    club, (mum, ann) = club_of("Mum", "Ann")
    url = f"/table/{club_game(club, [mum, ann]).key}/"
    member = f"/club/{club.key}/members/{Member.objects.get(name='Ann').pk}"
    mum.post(f"{member}/remove/"), mum.post(f"{member}/let-back/")
    assert ann.post(f"/club/{club.key}/play/").url == url
    assert [seat.name for seat in tables.current(url.split("/")[2]).people] == ["Mum", "Ann"]
    assert "You have been let back in" in ann.get(url).text
    assert "removed you" not in ann.get(url).text


def test_a_removed_pupil_can_be_renamed_and_let_back_to_their_hand():
    tournament, organiser, (pupil, *_) = tournament_of(4)
    organiser.post(f"/tournament/{tournament.key}/start/")
    (key,) = rounds.keys_in_play(tournament)
    row = f"/tournament/{tournament.key}/players/{Entrant.objects.get(name='P0').pk}"
    organiser.post(f"{row}/remove/")
    assert pupil.get(f"/table/{key}/").status_code == 403
    organiser.post(f"{row}/rename/", {"name": "Sam"})
    assert "P0" not in [*tables.current(key).labels, *Score.objects.values_list("name", flat=True)]
    organiser.post(f"{row}/let-back/")
    assert soup(pupil.get(f"/table/{key}/")).select("#hand [data-card]")
    assert not Result.objects.filter(abandoned=True).exists()


def test_signing_up_is_no_way_back_to_a_table():
    host, pest = gather("Mio", "Pest")
    host.post(f"seats/{pest.seat.id}/remove")
    sign_up(pest.client)
    assert pest.post("join", name="Pest").status_code == 403


@pytest.mark.thorough
def test_a_removed_watchers_socket_is_closed(remote):
    mum, ann = remote(), remote()
    usual = {"players": 4, "length": 1, "timer": 0, "preset": "standard"}
    club = mum.send("/clubs/new/", title="Sunday", name="Mum", **usual).headers["location"]
    ann.send(re.search(r"/clubs/join/\w+/", mum.http.get(club).text)[0], name="Ann")
    ann.key = mum.send(f"{club}play/").headers["location"].split("/")[2]
    ann.connect()
    mum.send(re.search(r"/club/\w+/members/\d+/remove/", mum.http.get(f"{club}settings/").text)[0])
    with pytest.raises(ConnectionClosed):
        ann.wait(lambda table: False)


def test_no_folder_tests_another_features_column():
    owners = {
        "club": {"clubs", "tournaments", "weekly"},
        "tournament": {"tournaments"},
        "daily": {"daily"},
    }
    for column, folders in owners.items():
        use = re.compile(rf"(table|row)(\.|__){column}(_id)?\b|\b{column}(_id)?=None")
        for file in Path("games").rglob("*.py"):
            if file.parts[1] not in folders | {"migrations", "models"}:
                assert not use.search(file.read_text()), file
