"""Whatever people do, in whatever order, at a table, in a club and in a tournament."""

import os
from datetime import timedelta
from unittest import mock

import pytest
from django.contrib.auth import get_user
from django.core.cache import cache
from django.db import transaction
from django.db.models import F
from django.test import Client, TestCase
from django.utils import timezone
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from accounts.identity import identify
from accounts.models import Player, User
from games import tables
from games.clubs import playing, scores
from games.clubs.group import ClubGroup
from games.live import duties, presence
from games.models import (
    Club,
    ClubResult,
    Entrant,
    Member,
    Move,
    Result,
    Seat,
    Sitting,
    Standing,
    Table,
    WeekAttempt,
)
from games.tournaments import rounds
from games.weekly import weeks
from games.words import _looks, look_alike
from tests.clock import advance_tournaments
from tests.friends import gather
from tests.quick import finish_game
from tests.tables import soup
from tests.together import NEW, tournament_of

people, names = st.integers(0, 3), st.sampled_from(["Mio", "mio", "Ann", "(2) Mio"])
groups = st.sampled_from(["table", "club", "tournament"])
LIVE = Table.Status.WAITING, Table.Status.PLAYING
BY_STAFF = "Sam"


class Browser(Client):
    def request(self, **request):
        response = super().request(**request)
        assert response.status_code < 500, request
        return response

    @property
    def identity(self):
        return identify(get_user(self), {name: each.value for name, each in self.cookies.items()})


class Groups(RuleBasedStateMachine):
    """A club is made from a first table. A second table and a tournament stand beside it."""

    def __init__(self):
        super().__init__()
        cache.clear()
        self.undo, self.ahead, now = transaction.savepoint(), timedelta(), timezone.now
        self.clock = mock.patch.object(timezone, "now", side_effect=lambda: now() + self.ahead)
        self.clock.start()
        self.browsers, self.staff = [Browser() for _ in range(4)], Browser()
        self.staff.force_login(User.objects.create_superuser("staff"))
        (host,) = gather("Host")
        self.first, self.leader = host.key, host.client
        for browser in self.browsers[:2]:
            browser.post(f"/table/{self.first}/join/", {"name": "Mio"})
        host.post("start")
        finish_game(self.first, Move.By.PERSON)
        self.leader.post(f"/table/{self.first}/club/", {"title": "Sunday"})
        self.club = Club.objects.get()
        opened = {"name": "Host", "players": 6, "preset": "standard", "timer": 0}
        self.table = self.leader.post("/open/", opened).url.split("/")[2]
        self.event, _, _ = tournament_of(2, rounds=7, organiser=self.leader)
        self.labels, self.may_change, self.results, self.scores = {}, set(), 0, {}
        for person in range(3):
            for group in "table", "club", "tournament":
                self.join(person, group, "Mio", "someone_new", by_another_way=person == 0)
        for group in "table", "club":
            self.add_someone(1, group)

    def teardown(self):
        self.clock.stop()
        transaction.savepoint_rollback(self.undo)

    def members(self, group):
        return {
            "table": Seat.objects.filter(table__key=self.table, level=""),
            "club": Member.objects.all(),
            "tournament": Entrant.objects.all(),
        }[group]

    def member(self, person, group, child=False):
        who = "player__keeper__identity" if child else "player__identity"
        return self.members(group).filter(**{who: self.browsers[person].identity or ""}).first()

    def door(self, group):
        return {
            "table": f"/table/{self.table}/join/",
            "club": f"/clubs/join/{self.club.invite_key}/",
            "tournament": f"/tournament/{self.event.key}/",
        }[group]

    def home(self, group):
        key = {"table": self.table, "club": self.club.key, "tournament": self.event.key}[group]
        return f"/{group}/{key}/"

    def managing(self, group, member):
        rows = {"table": "seats", "club": "members", "tournament": "players"}[group]
        return f"{self.home(group)}{rows}/{member.pk}/"

    def in_on_the_device(self, person, group):
        mine = [self.member(person, group, child) for child in (False, True)]
        return {each.name for each in mine if each and each.is_in}

    @rule(
        person=people,
        group=groups,
        name=names,
        answer=st.sampled_from(["its_me", *NEW]),
        by_another_way=st.booleans(),
    )
    def join(self, person, group, name, answer, by_another_way):
        """By the group's link; or by the first table's result, or the tournament's code."""
        self.may_change = {self.member(person, group)}
        others = {"club": f"/table/{self.first}/club/", "tournament": "/join/"}
        door = others.get(group) if by_another_way else None
        data = {"name": name, answer: "", "code": self.event.code}
        self.browsers[person].post(door or self.door(group), data)

    @rule(person=people, group=st.sampled_from(["table", "club"]))
    def add_someone(self, person, group):
        self.browsers[person].post(f"{self.home(group)}add-someone/", {"name": "Ben"})

    @rule(person=people)
    def forget_someone(self, person):
        for child in Player.objects.filter(keeper__identity=self.browsers[person].identity or ""):
            self.browsers[person].post("/friends/on-this-device/", {"companion": child.pk})

    @rule(person=people, group=groups)
    def leave(self, person, group):
        self.browsers[person].post(f"{self.home(group)}leave/")

    @rule(person=people, group=groups, name=names, by_leader=st.booleans())
    def rename(self, person, group, name, by_leader):
        if member := self.member(person, group):
            self.may_change = {member}
            if by_leader:
                self.leader.post(f"{self.managing(group, member)}rename/", {"name": name})
            else:
                self.browsers[person].post(f"{self.home(group)}rename/", {"name": name})

    @rule(person=people)
    def staff_rename(self, person):
        for player in Player.objects.filter(identity=self.browsers[person].identity or ""):
            self.may_change = {self.member(person, g) for g in ("table", "club", "tournament")}
            with TestCase.captureOnCommitCallbacks(execute=True):
                page = f"/admin/accounts/player/{player.pk}/change/"
                self.staff.post(page, {"new_name": BY_STAFF})
            for group in "table", "club", "tournament":
                self.browsers[person].post(f"{self.home(group)}rename/", {"name": "Rude"})
                self.browsers[person].post(self.door(group), {"name": "Rude", "its_me": ""})
            for model in Seat, Member, Entrant:
                shown = model.objects.filter(player=player).values_list("name", flat=True)
                assert all(look_alike(name, BY_STAFF) for name in shown)

    @rule(person=people, group=groups, child=st.booleans(), is_undone=st.booleans())
    def remove(self, person, group, child, is_undone):
        if member := self.member(person, group, child):
            before = self.in_on_the_device(person, group)
            self.leader.post(f"{self.managing(group, member)}remove/")
            if is_undone and member.is_in:
                self.leader.post(f"{self.managing(group, member)}let-back/")
                assert group == "table" or self.in_on_the_device(person, group) == before

    @rule(person=people, group=groups, child=st.booleans())
    def let_back(self, person, group, child):
        if member := self.member(person, group, child):
            self.leader.post(f"{self.managing(group, member)}let-back/")

    @rule(person=people, other=people, group=groups, by_link=st.booleans())
    def change_browser(self, person, other, group, by_link):
        if not (member := self.member(person, group)):
            return
        before, row = self.in_on_the_device(person, group), self.managing(group, member)
        if group == "club" and by_link:
            self.leader.post(f"{row}offer/")
            member.refresh_from_db()
            self.browsers[other].post(f"/clubs/place/{member.claim_key or 'none'}/")
        else:
            door = f"{row}ask/" if group == "table" else self.door(group)
            self.browsers[other].post(door, {"member": member.pk})
            member.refresh_from_db()
            self.leader.post(f"{row}answer/", {"agree": member.asked_by_id or 0})
        if self.member(person, group) != member:
            assert not member.player.user_id
            assert self.in_on_the_device(other, group) >= before

    @rule(person=people, account=st.sampled_from(["ada", "bea"]))
    def sign_up_or_log_in(self, person, account):
        browser, password = self.browsers[person], "plum tree 77"
        over = WeekAttempt.objects.filter(is_over=True).values_list("deal", flat=True)
        played = set(over.filter(member__player__identity=browser.identity or ""))
        self.may_change = {self.member(person, g) for g in ("table", "club", "tournament")}
        if User.objects.filter(username=account).exists():
            browser.post("/accounts/login/", {"login": account, "password": password})
        else:
            data = {"username": account, "password1": password, "password2": password}
            browser.post("/accounts/signup/", data)
        assert played <= set(over.filter(member__player__identity=browser.identity or ""))

    @rule(account=st.sampled_from(["ada", "bea"]))
    def delete_account(self, account):
        for user in User.objects.filter(username=account):
            user.delete()

    @rule()
    def play_at_the_club(self):
        everyone = {"who": list(Member.objects.values_list("pk", flat=True))}
        url = self.leader.post(f"{self.home('club')}play/").url
        for browser in self.browsers:
            browser.post(f"{self.home('club')}play/", everyone, follow=True)
        for action in "reopen", "add-cpu", "start":
            for browser in self.leader, *self.browsers:
                browser.post(f"{url}{action}/")
        if tables.current(key := url.split("/")[2]).is_playing:
            finish_game(key, Move.By.PERSON)

    @rule(person=people, child=st.booleans(), number=st.integers(0, 1), to_the_end=st.booleans())
    def play_a_deal_of_the_week(self, person, child, number, to_the_end):
        if member := self.member(person, "club", child):
            chosen = {
                "deal": weeks.deals_of(self.club, weeks.this_week())[number].pk,
                "member": member.pk,
            }
            reply = self.browsers[person].post(f"{self.home('club')}week/", chosen)
            if reply.get("Location", "").startswith("/table/"):
                assert self.browsers[person].get(reply.url).status_code == 200
                if to_the_end and tables.current(key := reply.url.split("/")[2]).is_playing:
                    finish_game(key, Move.By.PERSON)

    @rule()
    def play_a_round(self):
        self.leader.post(f"{self.home('tournament')}start/")
        for key in rounds.keys_in_play(self.event):
            finish_game(key, Move.By.PERSON)
        advance_tournaments()
        self.wait(20)

    @rule(seconds=st.sampled_from([20, 3600, 8 * 86400]))
    def wait(self, seconds):
        """With every page closed."""
        self.ahead += timedelta(seconds=seconds)
        presence.end_leases(timezone.now())
        playing.close_old_rooms()
        advance_tournaments()

    @rule(person=people)
    def pause_with_the_lids_closed(self, person):
        keys = [key for key in rounds.keys_in_play(self.event) if not tables.current(key).skipping]
        self.leader.post(f"{self.home('tournament')}pause/")
        self.wait(70)
        for key in keys:
            self.browsers[person].get(f"/table/{key}/")
        self.leader.post(f"{self.home('tournament')}resume/")
        advance_tournaments()
        for table in map(tables.current, keys):
            assert not table.skipping
            assert all(
                (duties.given_up_at(s) or timezone.now() + weeks.WEEK) > timezone.now()
                for s in table.people
            )

    @invariant()
    def labels_are_unique_and_stable(self):
        for group in "table", "club", "tournament":
            named = list(self.members(group).exclude(name=""))
            assert len({_looks(member.name) for member in named}) == len(named)
            for member in named:
                assert (
                    member in self.may_change or self.labels.get(member, member.name) == member.name
                )
                self.labels[member] = member.name
        self.may_change = set()

    @invariant()
    def a_seat_bears_its_members_label(self):
        for rows, group in (ClubGroup(self.club).tables, "club"), (self.event.tables, "tournament"):
            labels = dict(self.members(group).filter(status="in").values_list("player", "name"))
            seats = Seat.objects.filter(table__in=rows.filter(status__in=LIVE)).exclude(player=None)
            assert all(labels.get(seat.player_id, seat.name) == seat.name for seat in seats)

    @invariant()
    def the_people_on_a_device_go_together(self):
        for group in "table", "club":
            present = self.members(group).filter(status="in").exclude(player=None)
            keepers = present.exclude(player__keeper=None).values_list("player__keeper", flat=True)
            assert set(keepers) <= set(present.values_list("player", flat=True))
        children = Player.objects.exclude(keeper=None).values_list("keeper", "name")
        assert len(set(children)) == len(children)

    @invariant()
    def a_weekly_game_is_its_members(self):
        attempts = WeekAttempt.objects.exclude(game=None).exclude(member__player=None)
        assert not attempts.exclude(game__match__table__seats__player=F("member__player")).exists()

    @invariant()
    def the_removed_reach_nothing(self):
        for browser in self.browsers:
            identity = browser.identity or ""
            shut = [self.table] if tables.current(self.table).bars_out(identity) else []
            for rows, group in (self.club.tables, "club"), (self.event.tables, "tournament"):
                if self.members(group).filter(player__identity=identity, status="removed").exists():
                    shut += rows.values_list("key", flat=True)
                    live = rows.filter(status__in=LIVE).exclude(kind="weekly")
                    assert not any(tables.current(row.key).seats_at(identity) for row in live)
            for key in shut:
                assert browser.get(f"/table/{key}/state/").status_code == 403
                assert browser.post(f"/table/{key}/reopen/").status_code == 403
        if removed := set(Member.objects.filter(status="removed").values_list("name", flat=True)):
            week = soup(self.leader.get(f"{self.home('club')}week/"))
            assert removed.isdisjoint(name.text for name in week.select("#week bdi"))

    @invariant()
    def no_result_is_lost_or_counted_twice(self):
        assert ClubResult.objects.count() >= self.results
        self.results = ClubResult.objects.count()
        played = Result.objects.filter(game__match__table__kind="club", game__status="finished")
        of_members = played.filter(player__memberships__status="in")
        assert not of_members.exclude(pk__in=ClubResult.objects.values("result")).exists()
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
def test_memberships_hold(monkeypatch):
    monkeypatch.setattr(rounds, "_started_at", 0)
    options = settings(
        max_examples=int(os.environ.get("SEVENS_TEST_STORIES", 14)),
        stateful_step_count=40,
        phases=[Phase.generate],  # shrinking a story takes many minutes
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(7)(Groups), settings=options)
