"""A club's weekly deals are its tables, so all that happens to a member reaches them."""

import pytest

from games import tables
from games.clubs import membership
from games.models import Attempt, Member, Move, WeekAttempt
from games.weekly import weeks
from tests.accounts.people import log_in, sign_up
from tests.games.weekly.test_weekly import at, begin, play  # noqa: F401
from tests.quick import finish_game
from tests.tables import HTMX, soup, to_a_persons_turn
from tests.together import club_of, press, visitor

pytestmark = pytest.mark.django_db


def row_of(club, name):
    return f"/club/{club.key}/members/{Member.objects.get(name=name).pk}"


def ranked(club, client):
    return [name.text for name in soup(client.get(f"/club/{club.key}/week/")).select("#week bdi")]


def begin_for(club, client, name):
    deal = weeks.deals_of(club, weeks.this_week())[0]
    chosen = {"deal": deal.pk, "member": Member.objects.get(name=name).pk}
    return client.post(f"/club/{club.key}/week/", chosen).url


def test_a_removed_member_cannot_play_on_and_loses_nothing_if_let_back():
    club, (mum, bo) = club_of("Mum", "Bo")
    play(club, bo)
    table = to_a_persons_turn(begin(club, bo, 2))
    url, move = f"/table/{table.key}/move/", str(table.deal.game.legal_moves()[0])
    mum.post(f"{row_of(club, 'Bo')}/remove/")
    assert bo.post(url, {"version": table.version, "move": move}, headers=HTMX).status_code == 403
    assert tables.current(table.key).deal.made_by == table.deal.made_by
    assert ranked(club, mum) == []
    mum.post(f"{row_of(club, 'Bo')}/let-back/")
    assert bo.post(url, {"version": table.version, "move": move}, headers=HTMX).status_code == 200
    assert ranked(club, mum) == ["Bo"]


def test_finished_and_unfinished_attempts_go_to_a_new_phone():
    club, (mum, bo) = club_of("Mum", "Bo")
    keys, phone = [play(club, bo).key, begin(club, bo, 2)], visitor()
    mum.post(f"{row_of(club, 'Bo')}/offer/")
    phone.post(f"/clubs/place/{Member.objects.get(name='Bo').claim_key}/")
    assert [phone.get(f"/table/{key}/").status_code for key in keys] == [200, 200]
    assert [bo.get(f"/table/{key}/").status_code for key in keys] == [403, 403]


@pytest.mark.parametrize("has_left", [True, False])
def test_the_next_child_at_the_computer_gets_neither_her_score_nor_her_replay(has_left):
    club, (teacher, computer) = club_of("Teacher", "Ann")
    replay, door = play(club, computer).deal.replay_key, f"/clubs/join/{club.invite_key}/"
    if has_left:
        computer.post(f"/club/{club.key}/leave/")
    else:
        link = soup(computer.get(f"/club/{club.key}/")).select_one("#another")["href"]
        assert soup(computer.get(link)).select_one("[name=name]")
    press(computer, computer.post(door, {"name": "Bo"}), "I am someone new")
    assert ranked(club, teacher) == ["Ann"]
    assert computer.get(f"/replay/{replay}/").status_code == 403
    assert tables.current(begin(club, computer)).is_playing


@pytest.mark.parametrize("what", ["weekly", "daily"])
def test_logging_in_keeps_a_finished_attempt_over_an_untouched_one(what):
    club, (_mum, laptop, phone) = club_of("Mum", "Bo", "Bo")
    sign_up(laptop, "bo")
    untouched, finished = (
        begin(club, each) if what == "weekly" else each.post("/daily/").url.split("/")[2]
        for each in (laptop, phone)
    )
    deal = finish_game(finished, Move.By.PERSON).deal
    log_in(phone, "bo")
    kept = WeekAttempt.objects.get() if what == "weekly" else Attempt.objects.get().result
    assert (kept.game_id, kept.place) == (deal.id, deal.game.places[0])
    assert not tables.current(untouched).is_playing
    assert not Attempt.objects.filter(ranked=True).exists()


def test_a_child_on_a_shared_device_compares_and_a_parent_is_asked_before_seeing_the_cards():
    club, (grandma, mum) = club_of("Grandma", "Mum")
    mum.post(f"/club/{club.key}/add-someone/", {"name": "Kid"})
    play(club, grandma)
    url = begin_for(club, mum, "Kid")
    key = url.split("/")[2]
    assert soup(mum.get(url)).select("#hand [data-card]")
    assert not soup(mum.get("/")).select(".some-cards .card")
    replay = finish_game(key, Move.By.PERSON, seed=1).deal.replay_key

    beside = soup(mum.get(f"/club/{club.key}/week/")).select_one("[aria-label^=Grandma]")["href"]
    for address in f"/table/{key}/", f"/replay/{replay}/", beside:
        page = soup(mum.get(address))
        assert "Mum" in page.select_one("#spoiler").text
        assert not page.select("[data-spot]")
        shown = soup(mum.get(address + page.select_one("#spoiler a")["href"]))
        assert shown.select("[data-spot]")
    assert [name.text for name in shown.select(".side b bdi")] == ["Kid", "Grandma"]
    assert soup(mum.get(f"/replay/{replay}/find/1/")).select("#spoiler")

    finish_game(begin_for(club, mum, "Mum").split("/")[2], Move.By.PERSON)
    assert "Compare with Kid" in soup(mum.get(beside)).text


def test_a_late_finish_is_explained_and_last_weeks_winner_is_told(at):  # noqa: F811
    at(2027, 3, 9)
    club, (mio, ann) = club_of("Mio", "Ann")
    on_time, late = play(club, mio).key, begin(club, ann)
    at(2027, 3, 15, 13)
    finish_game(late, Move.By.PERSON)
    assert soup(ann.get(f"/table/{late}/")).select_one("#late")
    assert not soup(mio.get(f"/table/{on_time}/")).select_one("#late")
    for page in f"/club/{club.key}/", f"/club/{club.key}/week/":
        told = soup(ann.get(page)).select_one("#last-week a")
        assert "Mio" in told.text
    assert "Late" in soup(ann.get(told["href"])).select_one("#week").text


@pytest.mark.parametrize("change", ["remove", "delete"])
@pytest.mark.parametrize("page", ["", "week/"])
@pytest.mark.django_db(transaction=True)
def test_a_change_while_a_page_loads_is_no_server_error(change, page, monkeypatch):
    club, (mum, bo) = club_of("Mum", "Bo")
    action = f"{row_of(club, 'Bo')}/remove/" if change == "remove" else f"/club/{club.key}/delete/"
    find = membership.member_of

    def then_change(*args):
        found = find(*args)
        monkeypatch.undo()
        mum.post(action)
        return found

    monkeypatch.setattr(membership, "member_of", then_change)
    assert bo.get(f"/club/{club.key}/{page}").status_code in (200, 403, 404)
    assert not Member.objects.filter(name="Bo", status="in").exists()
