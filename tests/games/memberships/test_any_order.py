"""Whatever people do, in whatever order, at a table, in a club and in a tournament."""

import pytest
from django.contrib.auth import get_user
from django.core.cache import cache
from django.db import transaction
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from accounts.identity import identify
from accounts.models import User
from games import tables
from games.clubs import scores
from games.models import ClubResult, Entrant, Member, Move, Seat, Sitting, Standing, Table
from games.tournaments import rounds
from games.words import _looks
from tests.clock import advance_tournaments
from tests.friends import gather
from tests.quick import finish_game
from tests.together import club_of, tournament_of, visitor

people, names = st.integers(0, 3), st.sampled_from(["Mio", "mio", "Ann", "(2) Mio"])
kinds = st.sampled_from(["table", "club", "tournament"])


def who(client):
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    return identify(get_user(client), cookies)


class Groups(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        cache.clear()
        self.undo = transaction.savepoint()
        (host,) = gather("Host")
        self.table, self.leader = host.key, host.client
        self.club, _ = club_of("Owner", owner=self.leader)
        self.event, _, _ = tournament_of(2, rounds=7, organiser=self.leader)
        self.clients, self.labels, self.renamed = [visitor() for _ in range(4)], {}, None
        self.results, self.scores = 0, {}
        for person in range(3):
            for kind in "table", "club", "tournament":
                self.join(person, kind, "Mio", False)

    def teardown(self):
        transaction.savepoint_rollback(self.undo)

    def places(self, kind):
        return {
            "table": Seat.objects.filter(table__key=self.table, level=""),
            "club": Member.objects.all(),
            "tournament": Entrant.objects.all(),
        }[kind]

    def place(self, person, kind):
        return self.places(kind).filter(player__identity=who(self.clients[person])).first()

    def door(self, kind):
        return {
            "table": f"/table/{self.table}/join/",
            "club": f"/clubs/join/{self.club.invite_key}/",
            "tournament": f"/tournament/{self.event.key}/",
        }[kind]

    def home(self, kind):
        return f"/{kind}/{self.key(kind)}/"

    def key(self, kind):
        return {"table": self.table, "club": self.club.key, "tournament": self.event.key}[kind]

    def managing(self, kind, place):
        rows = {"table": "seats", "club": "members", "tournament": "players"}[kind]
        return f"{self.home(kind)}{rows}/{place.pk}/"

    @rule(person=people, kind=kinds, name=names, is_new=st.booleans())
    def join(self, person, kind, name, is_new):
        self.renamed = self.place(person, kind)
        data = {"name": name} | ({"someone_new": ""} if is_new else {})
        self.clients[person].post(self.door(kind), data)

    @rule(person=people, kind=kinds)
    def leave(self, person, kind):
        self.clients[person].post(f"{self.home(kind)}leave/")

    @rule(person=people, kind=kinds, name=names)
    def rename(self, person, kind, name):
        self.renamed = self.place(person, kind)
        start = "" if kind == "table" else "/places"
        self.clients[person].post(f"{start}{self.home(kind)}rename/", {"name": name})

    @rule(person=people, kind=kinds)
    def remove(self, person, kind):
        if place := self.place(person, kind):
            self.leader.post(f"{self.managing(kind, place)}remove/")

    @rule(person=people, kind=kinds)
    def let_back(self, person, kind):
        if kind == "table":
            for bar in tables.current(self.table).bars:
                self.leader.post(f"/table/{self.table}/bars/{bar.id}/lift/")
        elif place := self.place(person, kind):
            self.leader.post(f"{self.managing(kind, place)}let-back/")

    @rule(person=people, other=people, kind=kinds)
    def change_browser(self, person, other, kind):
        if not (place := self.place(person, kind)):
            return
        if kind == "table":
            with tables.editing(self.table):
                Seat.objects.filter(pk=place.pk).update(absent_since=self.event.created_at)
            self.clients[other].post(f"{self.managing(kind, place)}ask/")
            answer = f"{self.managing(kind, place)}answer/"
        else:
            self.clients[other].post(self.door(kind), {"place": place.pk})
            answer = f"/places{self.home(kind)}{place.pk}/answer/"
        was_an_accounts = place.player.user_id
        place.refresh_from_db()
        self.leader.post(answer, {"agree": place.asked_by_id or 0})
        assert not was_an_accounts or self.place(person, kind) == place

    @rule(person=people, account=st.sampled_from(["ada", "bea"]))
    def sign_up_or_log_in(self, person, account):
        client, password = self.clients[person], "plum tree 77"
        if User.objects.filter(username=account).exists():
            client.post("/accounts/login/", {"login": account, "password": password})
        else:
            data = {"username": account, "password1": password, "password2": password}
            client.post("/accounts/signup/", data)

    @rule(account=st.sampled_from(["ada", "bea"]))
    def delete_account(self, account):
        for user in User.objects.filter(username=account):
            user.delete()

    @rule()
    def play_at_the_club(self):
        for client in self.leader, *self.clients:
            client.post(f"/club/{self.club.key}/play/")
        key = self.club.tables.latest("pk").key
        for action in "reopen", "add-cpu", "start":
            self.leader.post(f"/table/{key}/{action}/")
        if tables.current(key).is_playing:
            game = finish_game(key, Move.By.PERSON).deal.id
            counted = ClubResult.objects.filter(result__game=game)
            assert counted.count() == len(tables.current(key).people)

    @rule()
    def play_a_round(self):
        self.leader.post(f"/tournament/{self.event.key}/start/")
        type(self.event).objects.update(next_round_at=self.event.created_at)
        for key in rounds.keys_in_play(self.event):
            finish_game(key, Move.By.PERSON)
        advance_tournaments()
        type(self.event).objects.update(next_round_at=self.event.created_at)
        advance_tournaments()

    @invariant()
    def labels_are_unique_and_stable(self):
        for kind in "table", "club", "tournament":
            named = list(self.places(kind).exclude(name=""))
            assert len({_looks(place.name) for place in named}) == len(named)
            for place in named:
                assert place == self.renamed or self.labels.get(place, place.name) == place.name
                self.labels[place] = place.name
        self.renamed = None

    @invariant()
    def a_seat_bears_its_places_label_and_nobody_has_two(self):
        for group, kind in (self.club, "club"), (self.event, "tournament"):
            labels = dict(self.places(kind).values_list("player", "name"))
            live = group.tables.filter(status__in=[Table.Status.WAITING, Table.Status.PLAYING])
            seats = Seat.objects.filter(table__in=live).exclude(player=None)
            assert all(labels[seat.player_id] == seat.name for seat in seats)
            assert len({seat.player_id for seat in seats}) == len(seats)

    @invariant()
    def the_removed_reach_nothing(self):
        for client in self.clients:
            identity = who(client)
            shut = [self.table] if tables.current(self.table).bars_out(identity) else []
            for group, kind in (self.club, "club"), (self.event, "tournament"):
                if self.places(kind).filter(player__identity=identity, status="removed").exists():
                    shut += group.tables.values_list("key", flat=True)
                    live = group.tables.exclude(status__in=["finished", "abandoned"])
                    assert not live.filter(seats__player__identity=identity).exists()
            for key in shut:
                assert client.get(f"/table/{key}/state/").status_code == 403
                assert client.post(f"/table/{key}/reopen/").status_code == 403

    @invariant()
    def no_result_is_lost_or_counted_twice(self):
        assert ClubResult.objects.count() >= self.results
        self.results = ClubResult.objects.count()
        twice = ClubResult.objects.values_list("member", "result__game")
        assert len(set(twice)) == len(twice)
        totals = Standing.objects.filter(games__gt=0).values_list("member", "games", "shares")
        stored = set(totals.all())
        scores.rebuild(self.club)
        assert set(totals.all()) == stored
        scored = dict(Sitting.objects.exclude(score=None).values_list("pk", "score"))
        assert self.scores.items() <= scored.items()
        self.scores = scored


@pytest.mark.django_db
@pytest.mark.thorough
def test_places_hold():
    options = settings(
        max_examples=16,
        stateful_step_count=30,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(7)(Groups), settings=options)
