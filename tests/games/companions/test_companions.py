"""Several people on one device."""

from dataclasses import replace

import pytest

from accounts.models import Player, User
from games import tables
from games.board.needs import what_you_need
from games.companions import keeping
from games.live.people import people_at
from games.live.presenter import render_table
from games.models import Member, Move, Result, Score, Standing, Table
from rules_engine import Game
from tests.accounts.people import sign_up
from tests.friends import gather
from tests.positions import as_text, find, put_on_table
from tests.quick import finish_game
from tests.tables import guest, play_until, soup, step
from tests.together import club_of, visitor

pytestmark = pytest.mark.django_db


def family(start=True, **setup):
    mum, grandma = gather("Mum", "Grandma", **setup)
    for _double_tap in range(2):
        assert mum.post("add-someone", name="Kid", face="owl").status_code == 200
    if start:
        mum.post("start")
    return mum, grandma


def at_turn_of(friend, name):
    return play_until(friend.key, lambda table: table.to_move.name == name)


def cards(page):
    return {card["data-card"] for card in soup(page).select("#hand [data-card]")}


def test_a_hand_comes_only_after_show_my_cards_and_only_for_this_turn():
    mum, grandma = family(preset="western")
    assert mum.table.labels == ["Mum", "Grandma", "Kid"]
    table = at_turn_of(mum, "Kid")
    page = mum.page()
    assert "Kid’s turn" in page.select_one("#cover").text
    assert not page.select("[data-card], [data-spot].mine, [data-spot].playable")
    assert not cards(grandma.post("show", version=table.version)) & set(
        map(str, table.deal.game.hands[2])
    )
    assert not cards(mum.post("show", version=table.version - 1))
    assert cards(mum.post("show", version=table.version)) == set(map(str, table.deal.game.hands[2]))
    assert not mum.page().select("[data-card]")
    reply = mum.post("move", version=table.version, move=table.deal.game.legal_moves()[0])
    assert (reply.status_code, cards(reply)) == (200, set())
    assert "Mum’s turn" in soup(reply).text


@pytest.mark.parametrize("preset", ["standard", "joker"])
def test_swapping_covered_hands_changes_no_byte(preset):
    mum, _ = family(preset=preset)
    table, device = mum.table, guest(mum.client).identity
    while table.is_playing and all(table.deal.game.hands[n] for n in (0, 2)):
        a, b, c = table.deal.game.hands
        swapped = Game(**vars(table.deal.game) | {"hands": (c, b, a)})
        other = replace(table, deal=replace(table.deal, game=swapped))
        assert render_table(other, device) == render_table(table, device)
        table = step(table.key)


def test_after_her_last_card_his_hand_is_covered_once_more():
    mum, _ = family(preset="western")
    ending = find(
        mum.table.rules,
        lambda view: (
            len(view.hand) == 1 and view.plays and min(s.cards for s in view.seats[1:]) > 2
        ),
        players=3,
    )
    put_on_table(mum.key, *as_text(ending))
    reply = mum.post("move", version=mum.table.version, move=ending.legal_moves()[0])
    assert not cards(reply)
    table = at_turn_of(mum, "Kid")
    assert not cards(mum.client.get(f"/table/{mum.key}/"))
    assert cards(mum.post("show", version=table.version))
    assert cards(mum.post("move", version=table.version, move=table.deal.game.legal_moves()[0]))


def test_each_has_a_result_and_only_the_owners_is_in_the_record():
    mum, _ = family(start=False, rated="on")
    sign_up(mum.client)
    mum.post("start")
    assert "Continue" in mum.client.get("/").text
    finish_game(mum.key, Move.By.PERSON)
    dialogs = mum.page().select("dialog.own-result")
    assert [each.h2.bdi.text for each in dialogs] == ["Mum", "Kid"]
    assert all(each.select("#story") for each in dialogs)
    assert not Result.objects.filter(rated=True).exists()
    data = mum.client.get("/accounts/data/").json()
    assert [game["seat"] for game in data["games"]] == [0]
    assert [each["name"] for each in data["people_on_your_devices"]] == ["Kid"]
    User.objects.get().delete()
    assert list(Score.objects.exclude(name="").values_list("name", flat=True)) == ["Grandma"]


def test_hint_can_be_for_the_child_alone():
    mum, _ = family(preset="western")
    mum.post(f"seats/{mum.table.seats[2].id}/hint", allow="yes")
    for name, status in ("Mum", 403), ("Kid", 200):
        table = at_turn_of(mum, name)
        assert ('id="hint"' in mum.post("show", version=table.version).text) == (status == 200)
        assert mum.post("hint", version=table.version).status_code == status


def test_the_device_remembers_up_to_a_limit_and_forgets_when_asked(monkeypatch):
    monkeypatch.setattr(keeping, "MOST", 1)
    mum, grandma = family(start=False)
    kid = Player.objects.get(name="Kid")
    assert "up to 1 people" in mum.post("add-someone", name="Baby").text
    assert mum.post("add-someone", name="").status_code == 400
    assert grandma.post("add-someone", companion=kid.pk).status_code == 409
    mum.post(f"seats/{mum.table.seats[2].id}/remove")
    assert mum.post("add-someone", companion=kid.pk).status_code == 200
    mum.client.post("/friends/on-this-device/", {"companion": kid.pk})
    assert mum.table.labels == ["Mum", "Grandma"]
    assert "Kid" not in mum.client.get(f"/table/{mum.key}/someone-dialog/").text


def test_leaving_and_removal_take_the_whole_device():
    mum, grandma = gather("Mum", "Grandma")
    grandma.post("add-someone", name="Cousin")
    mum.post(f"seats/{grandma.seat.id}/remove")
    mum.post("add-someone", name="Kid")
    assert mum.table.labels == ["Mum", "Kid"]
    mum.post("leave")
    assert mum.table.status == Table.Status.ABANDONED


@pytest.mark.parametrize("founder", [0, 1])
def test_a_child_joins_the_tables_new_club_with_the_devices_owner(founder):
    adults = family()
    finish_game(adults[0].key, Move.By.PERSON)
    adults[founder].post("club", title="Home")
    assert Member.objects.count() == (2, 1)[founder]
    adults[1 - founder].post("club")
    assert set(Standing.objects.values_list("member__name", "games")) == {
        (name, 1) for name in ("Mum", "Grandma", "Kid")
    }


def test_an_uncovered_hand_is_named():
    mum, _grandma = family(preset="western")
    shown = mum.post("show", version=at_turn_of(mum, "Kid").version)
    assert soup(shown).select_one("#prompt b").text == "Your turn, Kid."


def test_in_a_club_a_child_has_a_score_and_later_takes_it_to_a_phone():
    club, (mum, grandma) = club_of("Mum", "Grandma")
    url = f"/club/{club.key}/"
    mum.post(f"{url}add-someone/", {"name": "Kid", "face": "owl"})
    kid = Member.objects.get(name="Kid")
    assert "Who is playing?" in mum.post(f"{url}play/").text
    table = mum.post(f"{url}play/", {"who": kid.pk}).url
    assert grandma.post(f"{url}play/").url == table
    mum.post(f"{table}start/")
    assert soup(mum.get(table)).select("#hand [data-card]")
    key = finish_game(table.split("/")[2], Move.By.PERSON).key
    assert set(Standing.objects.values_list("member__name", flat=True)) == {"Kid", "Grandma"}

    phone = visitor()
    phone.post(f"/clubs/join/{club.invite_key}/", {"member": kid.pk})
    mum.post(f"{url}members/{kid.pk}/answer/", {"agree": guest(phone).pk})
    assert soup(phone.get(url)).select_one("[aria-current] bdi").text == "Kid"
    assert not tables.current(key).seats_at(guest(mum).identity)


def test_each_is_told_what_they_need_from_a_matchs_last_game():
    mum, grandma = family(length=3)
    finish_game(mum.key, Move.By.PERSON)
    assert not mum.page().select(".need")
    for friend in mum, grandma:
        friend.post("next")
    table = finish_game(mum.key, Move.By.PERSON)
    names = tuple(person.name for person in people_at(table, None))
    places = table.deal.match_places
    said = [what_you_need(table.rules, places, names.index(n), names) for n in ("Mum", "Kid")]
    assert any(said)
    assert [each.text for each in mum.page().select(".need")] == [text for text in said if text]
