import random
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.identity import player_for
from games import tables
from games.coach import hints
from games.friends import waiting_room
from games.live import presence
from games.memberships import joining
from games.memberships.table_group import TableGroup
from games.models import Rating, Result, Score, Seat, Table
from games.ratings import lapses, ledger, scale
from games.ratings.scale import NEWCOMER, anchor
from games.tables import actions
from rules_engine import Rules
from tests.accounts.people import member, sign_up
from tests.clock import do_what_is_due
from tests.positions import as_text, find, put_on_table
from tests.quick import finish_game
from tests.races import at_once
from tests.tables import HTMX, guest, solo, soup, to_a_persons_turn

pytestmark = pytest.mark.django_db

RATED = {"players": 4, "level": "normal", "preset": "standard", "rated": "on"}
NORMAL = anchor("normal")
LAST_OF_FOUR = scale.after(NEWCOMER, 4, [(NORMAL, 1)] * 3)


def account(name="Ada"):
    user, client = member(name)
    return player_for(user), client


def start(client, **choices):
    return tables.current(client.post("/", RATED | choices).url.split("/")[2])


def together(*players, cpus=True):
    """With Normal CPUs in the other seats of four, or with none."""
    key = waiting_room.open_table(players[0], "Host", waiting_room.Setup(Rules(), rated=True))
    for player in players[1:]:
        waiting_room.join(key, player, "Friend")
    for player in players:
        presence.heard_from(tables.current(key), player.identity)
    for _ in range(4 - len(players) if cpus else 0):
        waiting_room.add_cpu(key, players[0].identity, "normal")
    waiting_room.start(key, players[0].identity)
    return tables.current(key)


def remove(table, position):
    with TableGroup.editing(table.key) as group:
        joining.remove(group, group.find(str(table.seats[position].id)))


def strength(player):
    return Rating.objects.filter(player=player).values_list("mu", "sigma").first()


def leave_untouched(table, **time):
    with tables.editing(table.key) as claimed:
        tables.update(claimed, turn_started_at=timezone.now() - timedelta(**time))


def rated_game(player):
    return finish_game(solo(player, rated=True).key)


def test_the_anchors_are_in_order_and_a_player_of_their_strength_comes_to_rest_there():
    assert scale.ANCHORS["easy"] < scale.ANCHORS["normal"] < scale.ANCHORS["hard"]
    rng, mine, seen = random.Random(1), NEWCOMER, []
    for _ in range(3000):  # ahead of each Normal 65% of the time: 1.95 points a game
        mine = scale.after(mine, 1, [(NORMAL, 2 * (rng.random() < 0.65)) for _ in range(3)])
        seen.append(mine)
    assert sum(each.mu for each in seen) / len(seen) == pytest.approx(
        scale.from_arena(1.95), abs=12
    )
    assert 13 <= 1 + [each.is_settled for each in seen].index(True) <= 17
    assert mine.is_settled


def test_a_rated_game_counts_its_place_against_the_anchors():
    me, client = account()
    table = to_a_persons_turn(start(client).key)
    page = soup(client.get(f"/table/{table.key}/"))
    assert page.select_one("#hint") is None
    assert page.select_one("#table").has_attr("data-at-stake")
    assert "last place" in page.select_one("#confirm-leave").text
    assert client.post(f"/table/{table.key}/hint/", {"version": table.version}).status_code == 403
    assert strength(me) is None

    mine, *others = finish_game(table.key).deal.game.places
    expected = scale.after(NEWCOMER, mine, [(NORMAL, place) for place in others])
    assert strength(me) == expected
    shown = str(round(expected.mu))
    assert shown in soup(client.get(f"/table/{table.key}/")).select_one("#new-rating").text
    assert shown in soup(client.get("/history/")).select_one("#rating .figure").text
    for stranger in (account("Ben")[1], Client()):
        assert soup(stranger.get("/history/")).select_one("#rating .figure") is None


def test_games_are_unrated_unless_chosen():
    me, client = account()
    assert not soup(client.get("/")).select_one("[name=rated]").has_attr("checked")
    table = start(client, rated="")
    assert hints.are_offered(table)
    finish_game(table.key)
    assert strength(me) is None


@pytest.mark.parametrize("rules", [{"preset": "custom", "passes": "5"}, {"preset": "chips"}])
def test_only_presets_played_for_places_can_be_rated(rules):
    _, client = account()
    for path, extra in (("/", {}), ("/open/", {"name": "Ada", "timer": 0})):
        reply = client.post(path, RATED | rules | extra)
        assert reply.status_code == 400
        assert "can’t be rated" in reply.text
    assert not Table.objects.exists()


@pytest.mark.parametrize(
    "other", [{"level": "easy"}, {"level": "hard"}, {"players": 3}, {"preset": "joker"}]
)
def test_against_cpus_only_one_table_is_rated(other):
    _, client = account()
    reply = client.post("/", RATED | other)
    assert reply.status_code == 400
    assert "always Standard" in soup(reply).select_one(".errorlist").text
    assert not Table.objects.exists()


def test_a_host_cannot_bring_other_cpus_to_a_rated_table():
    _, host = account()
    choices = RATED | {"name": "Ada", "timer": 0}
    url = host.post("/open/", choices | {"preset": "joker"}).url

    def post(action, **data):
        return host.post(f"{url}{action}/", data, headers=HTMX).status_code

    assert post("add-cpu") == 409
    assert post("setup", **choices | {"rated": ""}) == post("add-cpu", level="easy") == 200
    assert post("setup", **choices | {"preset": "joker"}) == 409
    assert Seat.objects.get(player=None).level == "easy"
    assert post("setup", **choices) == 200
    cpu = Seat.objects.get(player=None)
    assert cpu.level == "normal"
    assert post(f"seats/{cpu.pk}/level", level="hard") == post("add-cpu", level="easy") == 409
    assert post("start") == 409
    assert post("add-cpu") == post("add-cpu") == post("start") == 200
    assert Result.objects.get().rated


def test_people_alone_are_rated_at_any_size_until_a_stand_in_is_dealt_in():
    ada, ben, cy = (account(name)[0] for name in ("Ada", "Ben", "Cy"))
    key = finish_game(together(ada, ben, cy, cpus=False).key).key
    assert Rating.objects.count() == 3
    actions.leave(key, cy.identity)
    for player in ada, ben:
        actions.next_game(key, player.identity)
    rematch = tables.current(key)
    assert rematch.is_playing
    assert not rematch.deal.rated


def test_a_stored_game_against_easy_is_rebuilt_as_it_was_counted():
    me, _ = account()
    table = solo(me, rated=True)
    Score.objects.exclude(level="").update(level="easy")
    mine, *others = finish_game(table.key).deal.game.places
    ledger.rebuild()
    assert strength(me) == scale.after(NEWCOMER, mine, [(anchor("easy"), n) for n in others])


def test_a_seat_begun_as_a_guest_is_never_rated(client):
    assert soup(client.get("/")).select_one("[name=rated]") is None
    alone = solo(guest(client), length=3, rated=True)
    host, _ = account("Host")
    shared = together(host, guest(client))
    sign_up(client)
    finish_game(alone.key)
    client.post(f"/table/{alone.key}/next/")
    finish_game(alone.key)
    mine, _guests, *cpus = finish_game(shared.key).deal.game.places
    assert Rating.objects.get().player == host
    assert strength(host) == scale.after(NEWCOMER, mine, [(NORMAL, place) for place in cpus])


def test_guests_alone_are_nothing_to_be_rated_against(client):
    finish_game(together(account()[0], guest(client), cpus=False).key)
    assert not Rating.objects.exists()


def test_the_hosts_choice_warns_everyone_in_the_waiting_room():
    _, host = account()
    url = host.post("/open/", RATED | {"name": "Ada", "timer": 0}).url
    assert "last place" in soup(Client().get(url)).select_one("#waiting-room").text
    assert soup(host.get(url + "setup-dialog/")).select_one("[name=rated]").has_attr("checked")
    unrated = RATED | {"timer": 0, "rated": ""}
    assert account("Ben")[1].post(url + "setup/", unrated, headers=HTMX).status_code == 403
    host.post(url + "setup/", unrated)
    assert "last place" not in soup(Client().get(url)).select_one("#waiting-room").text


def test_abandoning_is_last_place_once():
    me, client = account()
    key = start(client).key
    for _ in range(2):
        client.post(f"/table/{key}/leave/")
    assert strength(me) == LAST_OF_FOUR
    assert "−" in soup(client.get("/history/")).select_one(".entry .outcome").text


def test_a_place_already_earned_stands_and_a_break_between_games_is_free():
    me, _ = account()
    game = find(
        Rules(), lambda v: len(v.hand) == 1 and v.plays and not any(s.place for s in v.seats)
    )
    table = solo(me, rated=True, length=3)
    put_on_table(table.key, *as_text(game.play(game.view(0).plays[0])))
    actions.leave(table.key, me.identity)
    assert strength(me) == scale.after(NEWCOMER, 1, [(NORMAL, 2)] * 3)

    actions.leave(finish_game(solo(me, rated=True, length=3).key).key, me.identity)
    assert Rating.objects.get().games == 2


def test_leaving_friends_is_last_place_but_being_removed_is_not():
    host, leaver, removed = (account(name)[0] for name in ("Ada", "Ben", "Cy"))
    table = together(host, leaver, removed, cpus=False)
    actions.leave(table.key, leaver.identity)
    last = scale.after(NEWCOMER, 2, [(NEWCOMER, 1)] * 2)
    assert strength(leaver) == last
    remove(table, 2)

    mine, _, stand_ins = finish_game(table.key).deal.game.places
    assert (strength(leaver), strength(removed)) == (last, None)
    assert strength(host) == scale.after(NEWCOMER, mine, [(NEWCOMER, 9), (NEWCOMER, stand_ins)])


def test_nor_does_the_removed_player_pay_when_the_host_then_abandons():
    host, removed = account()[0], account("Ben")[0]
    table = together(host, removed)
    remove(table, 1)
    actions.leave(table.key, host.identity)
    assert Rating.objects.get().player == host


@pytest.mark.parametrize("how", ["by itself", "tidy"])
def test_seven_days_untouched_is_last_place(how):
    me, client = account()
    table, unrated = to_a_persons_turn(start(client).key), start(client, rated="")
    leave_untouched(unrated, days=30)
    leave_untouched(table, days=6, hours=23)
    assert lapses.settle_all() == 0

    leave_untouched(table, days=7, seconds=1)
    if how == "tidy":
        call_command("tidy", stdout=StringIO())
    else:
        do_what_is_due()
    assert strength(me) == LAST_OF_FOUR
    assert tables.current(table.key).status == "abandoned"
    assert tables.current(unrated.key).is_playing


@pytest.mark.django_db(transaction=True)
def test_races_count_each_game_once_and_lose_none():
    me, _ = account()
    games = [solo(me, rated=True) for _ in range(3)]
    leave_untouched(games[0], days=8)
    leaving = [lambda key=table.key: actions.leave(key, me.identity) for table in games * 2]
    at_once(*leaving, lapses.settle_all, lapses.settle_all, ledger.rebuild)
    assert sorted(Result.objects.values_list("counted", flat=True)) == [1, 2, 3]
    expected = NEWCOMER
    for _ in games:
        expected = scale.after(expected, 4, [(NORMAL, 1)] * 3)
    assert strength(me) == expected


def test_a_rebuild_gives_identical_figures_even_after_an_opponent_has_gone():
    ada, ben, cy = (account(name)[0] for name in ("Ada", "Ben", "Cy"))
    rated_game(cy)
    slow, left = together(ada, ben, cy), together(ben, ada, cy)
    rated_game(ada)
    actions.leave(left.key, ada.identity)
    finish_game(slow.key)
    cy.user.delete()
    finish_game(left.key)

    def figures():
        results = Result.objects.filter(player__isnull=False).order_by("pk").values()
        return list(Rating.objects.order_by("pk").values()), list(results)

    before = figures()
    assert [row["games"] for row in before[0]] == [3, 2]
    Rating.objects.filter(player=ada).delete()
    Rating.objects.update(mu=0, games=99)
    Result.objects.update(rating=None, rating_change=None)
    call_command("rebuild_ratings", stdout=StringIO())
    assert figures() == before


def test_an_account_can_be_deleted_in_its_first_rated_game():
    (ada, _), (ben, _) = account(), account("Ben")
    key = together(ada, ben).key
    ben.user.delete()
    finish_game(key)
    connection.check_constraints()
    assert Rating.objects.get().player == ada


def test_the_leaderboard_lists_only_the_settled_who_ask(client):
    browsers = {}
    for name, mu, sigma in (("Ada", 1550, 60), ("Ben", 1600, 60), ("Cy", 1700, 100)):
        player, browsers[name] = account(name)
        Rating.objects.create(player=player, mu=mu, sigma=sigma, games=20)

    def listed():
        return [name.text for name in soup(client.get("/leaderboard/")).select("tbody bdi")]

    assert client.post("/leaderboard/me/", {"listed": "on"}).url.startswith("/accounts/login/")
    assert listed() == []
    for browser in browsers.values():
        browser.post("/leaderboard/me/", {"listed": "on"})
    assert listed() == ["Ben", "Ada"]
    browsers["Ben"].post("/leaderboard/me/", {"listed": "off"})
    assert listed() == ["Ada"]
    assert browsers["Ada"].get("/accounts/data/").json()["rating"]["listed"]


def test_the_record_needs_no_more_queries_for_more_rated_games():
    me, client = account()
    counts = []
    for games in (1, 3):
        for _ in range(games):
            rated_game(me)
        with CaptureQueriesContext(connection) as queries:
            page = soup(client.get("/history/"))
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert len(page.select_one("#rating polyline")["points"].split()) == 5


def test_someone_who_has_gone_home_is_not_rated_in_a_rematch():
    (ada, _), (bo, _) = account(), account("Bo")
    table = finish_game(together(ada, bo).key)
    with tables.editing(table.key):
        Seat.objects.filter(player=bo).update(absent_since=timezone.now(), present_until=None)
    actions.next_game(table.key, ada.identity)
    rematch = Result.objects.filter(game=tables.current(table.key).deal.id)
    assert dict(rematch.values_list("player", "rated")) == {ada.pk: True}


def test_of_two_who_leave_the_first_to_go_is_behind():
    (ada, _), (bo, _) = account(), account("Bo")
    table = together(ada, bo, cpus=False)
    actions.leave(table.key, ada.identity)
    actions.leave(table.key, bo.identity)
    expected = scale.after(NEWCOMER, 2, [(NEWCOMER, 1)]), scale.after(NEWCOMER, 1, [(NEWCOMER, 2)])
    assert (strength(ada), strength(bo)) == expected
    ledger.rebuild()
    assert (strength(ada), strength(bo)) == expected


def test_a_tie_against_a_stronger_rival():
    """Weng and Lin's Bradley-Terry update, worked through apart from openskill.

    With tau, the variances are 14416 and 16, and 2 beta^2 is 30178, so c = 211.21. The chance of
    finishing ahead is 1 / (1 + e^(200 / c)) = 0.2795, and a tie scores a half:
    1500 + 14416 / 211.21 * (0.5 - 0.2795) = 1515.05.
    """
    tied = scale.after(NEWCOMER, 2, [(scale.Strength(1700, 0), 2)])
    assert tied.mu == pytest.approx(1515.05, abs=0.01)
