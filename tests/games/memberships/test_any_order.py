"""Whatever people do, in whatever order, at a table, in a club and in a tournament.

A story is every rule in a seeded order, with the invariants checked after each. Rules drawn one
by one would leave some out of most stories, and there is time for only a few.
"""

import csv
import os
import random
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.core import serializers
from django.core.cache import cache
from django.db.models import F
from django.test import Client, TestCase
from django.utils import timezone

from accounts.identity import identify
from accounts.models import Player, User
from games import tables
from games.clubs import playing, scores
from games.live import duties, presence
from games.models import (
    Announcement,
    Club,
    ClubResult,
    Entrant,
    Member,
    Move,
    Result,
    Score,
    Seat,
    Sitting,
    Standing,
    Table,
    Upload,
    WeekAttempt,
)
from games.tournaments import rounds
from games.weekly import weeks
from games.words import _looks, look_alike, unnumbered
from tests.accounts.people import sign_up
from tests.clock import advance_tournaments
from tests.friends import OPEN, gather
from tests.quick import finish_game
from tests.replays import finished, written
from tests.tables import soup
from tests.together import NEW, tournament_of

people, groups, either = range(4), ("table", "club", "tournament"), (False, True)
names, accounts = ("Mio", "mio", "Ann", "(2) Mio"), ("ada", "bea")
LIVE = Table.Status.WAITING, Table.Status.PLAYING
RUDE, BY_STAFF = "Émile Zq", "Sam"
DAY = 86400
RULES, INVARIANTS = [], []


def rule(times=1, **choices):
    """It comes so many times in a story, each with one of the choices for each argument."""

    def add(method):
        RULES.extend([(method, choices)] * times)
        return method

    return add


def invariant(method):
    INVARIANTS.append(method)
    return method


class Browser(Client):
    def request(self, **request):
        cache.clear()  # or the rate limits would stop a story
        with TestCase.captureOnCommitCallbacks(execute=True):
            response = super().request(**request)
        assert response.status_code < 500, request
        return response

    @property
    def identity(self):
        return identify(get_user(self), {name: each.value for name, each in self.cookies.items()})


class Groups:
    """A club is made from a first table. Beside it are a second table and its tournament."""

    def __init__(self, monkeypatch):
        self.ahead, now = timedelta(), timezone.now
        monkeypatch.setattr(timezone, "now", lambda: now() + self.ahead)
        monkeypatch.setattr(rounds, "_started_at", float("-inf"))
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
        self.labels, self.may_change, self.results, self.scores = {}, set(), 0, {}
        self.open_a_tournament()
        for person in range(3):
            for group in "table", "club":
                self.join(person, group, "Mio", "someone_new", by_another_way=person == 0)
        for group in "table", "club":
            self.add_someone(1, group)
        self.add_someone(0, "club")

    def members(self, group):
        return {
            "table": Seat.objects.filter(table__key=self.table, level=""),
            "club": Member.objects.all(),
            "tournament": self.event.entrants.all(),
        }[group]

    def member(self, person, group, child=False):
        who = "player__keeper__identity" if child else "player__identity"
        return self.members(group).filter(**{who: self.browsers[person].identity or ""}).first()

    def tables_by_group(self):
        own = self.club.tables.exclude(kind="tournament")
        return (own, "club"), (self.event.tables, "tournament")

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

    def is_a_guest_in(self, person, group):
        member = self.member(person, group)
        return member and member.is_in and not member.player.user_id

    def a_guest_in(self, group, person):
        """This person or the next who is one. If there is none, someone new takes the device."""
        for each in (*people[person:], *people[:person]):
            if self.is_a_guest_in(each, group):
                return each
        self.browsers[person] = Browser()
        for each in groups:
            self.join(person, each, "Mio", "someone_new", by_another_way=False)
        return person

    def open_a_tournament(self):
        """Of seven, so that there are two tables."""
        self.ahead += timedelta(seconds=10)  # or it would be taken for a double tap
        self.event, _, self.pupils = tournament_of(4, 3, self.leader, f"?club={self.club.key}")
        for person in range(3):
            self.join(person, "tournament", "Mio", "someone_new", by_another_way=person == 0)

    def deal_a_round(self):
        """Returns the keys of the tables in play."""
        self.event.refresh_from_db()
        if self.event.has_ended:
            self.open_a_tournament()
        if not rounds.keys_in_play(self.event):
            self.leader.post(f"{self.home('tournament')}start/")
            self.wait(20)
            self.event.refresh_from_db()
        return rounds.keys_in_play(self.event)

    def staff_action(self, page, action, pk):
        self.staff.post(f"/admin/{page}/", {"action": action, "_selected_action": pk})

    def projector(self):
        return soup(self.leader.get(f"{self.home('tournament')}screen/"))

    def play_the_week(self, browser, member, number, to_the_end):
        """Returns the table, unless they are refused."""
        deal = weeks.deals_of(self.club, weeks.this_week())[number]
        reply = browser.post(f"{self.home('club')}week/", {"deal": deal.pk, "member": member.pk})
        if not reply.get("Location", "").startswith("/table/"):
            return None
        assert browser.get(reply.url).status_code == 200
        table = tables.current(reply.url.split("/")[2])
        return finish_game(table.key, Move.By.PERSON) if to_the_end and table.is_playing else table

    def owner_plays_the_week(self, number):
        return self.play_the_week(self.leader, Member.objects.get(is_owner=True), number, True)

    def start_at_the_club(self, browsers):
        everyone = {"who": list(Member.objects.values_list("pk", flat=True))}
        url = self.leader.post(f"{self.home('club')}play/").url
        for browser in browsers:
            browser.post(f"{self.home('club')}play/", everyone)
        table = tables.current(url.split("/")[2])
        host = next(seat.keeper or seat.identity for seat in table.people if seat.is_host)
        for browser in self.leader, *self.browsers:
            if browser is self.leader or browser.identity == host:
                for action in "reopen", "add-cpu", "start":
                    browser.post(f"{url}{action}/")
        return tables.current(table.key)

    @rule(
        times=3,
        person=people,
        group=groups,
        name=names,
        answer=["its_me", *NEW],
        by_another_way=either,
    )
    def join(self, person, group, name, answer, by_another_way):
        """By the group's link; or by the first table's result, or the tournament's code."""
        self.may_change.add(self.member(person, group))
        others = {"club": f"/table/{self.first}/club/", "tournament": "/join/"}
        door = others.get(group) if by_another_way else None
        data = {"name": name, answer: "", "code": self.event.code}
        self.browsers[person].post(door or self.door(group), data)

    @rule(person=people, group=["table", "club"])
    def add_someone(self, person, group):
        self.browsers[person].post(f"{self.home(group)}add-someone/", {"name": "Ben"})

    @rule(person=people)
    def forget_someone(self, person):
        for child in Player.objects.filter(keeper__identity=self.browsers[person].identity or ""):
            self.browsers[person].post("/friends/on-this-device/", {"companion": child.pk})

    @rule(person=people, group=groups)
    def leave(self, person, group):
        self.browsers[person].post(f"{self.home(group)}leave/")

    @rule(times=2, person=people, group=groups, name=names, by_leader=either)
    def rename(self, person, group, name, by_leader):
        if member := self.member(person, group):
            self.may_change = {member}
            if by_leader:
                self.leader.post(f"{self.managing(group, member)}rename/", {"name": name})
            else:
                self.browsers[person].post(f"{self.home(group)}rename/", {"name": name})

    @rule(person=people, has_an_account=either)
    def staff_rename(self, person, has_an_account):
        """A name is given at the table, in a profile and in an upload, and then taken away."""
        person = self.a_guest_in("table", person)
        if has_an_account:
            self.sign_up_or_log_in(person, "ada")
        browser = self.browsers[person]
        if not (player := Player.objects.filter(identity=browser.identity or "").first()):
            return
        page = f"/admin/accounts/player/{player.pk}/change/"
        self.may_change = {self.member(person, g) for g in groups}
        self.staff_action("accounts/player", "lift", player.pk)
        browser.post(f"{self.home('table')}rename/", {"name": RUDE})
        if Seat.objects.filter(player=player, name=RUDE).exists():
            self.leave(person, "table")
            assert page in self.staff.get("/admin/accounts/player/", {"q": "émile z"}).text
            browser.post("/accounts/profile/", {"display_name": RUDE, "pace": "normal"})
            browser.post("/replay/", {"text": written(finished(), [RUDE, "A", "B", "C"])})
        self.staff.post(page, {"new_name": BY_STAFF})
        assert RUDE not in browser.get("/join/").text
        for group in groups:
            browser.post(self.door(group), {"name": RUDE, "its_me": ""})
            browser.post(f"{self.home(group)}rename/", {"name": RUDE})
        for model in Seat, Member, Entrant:
            shown = model.objects.filter(player=player).values_list("name", flat=True)
            assert all(look_alike(name, BY_STAFF) for name in shown)
        for model in User, Player, Seat, Announcement, Score, Upload:
            assert RUDE not in serializers.serialize("json", model.objects.all())

    @rule(times=3, person=people, group=groups, child=[False, False, True], is_undone=either)
    def remove(self, person, group, child, is_undone):
        if group != "tournament":
            self.add_someone(person, group)
        if member := self.member(person, group, child):
            if group == "club":
                self.play_the_week(self.browsers[person], member, 0, to_the_end=False)
            before = self.in_on_the_device(person, group)
            self.leader.post(f"{self.managing(group, member)}remove/")
            if is_undone and member.is_in:
                self.the_removed_reach_nothing()
                self.the_people_on_a_device_go_together()
                self.leader.post(f"{self.managing(group, member)}let-back/")
                assert group == "table" or self.in_on_the_device(person, group) == before

    @rule(times=2, person=people, group=groups, child=either)
    def let_back(self, person, group, child):
        if member := self.member(person, group, child):
            self.leader.post(f"{self.managing(group, member)}let-back/")

    @rule(times=2, person=people, other=people, group=groups, by_link=either)
    def change_browser(self, person, other, group, by_link):
        if not (member := self.member(person, group)):
            return
        if group == "club":
            self.play_the_week(self.browsers[person], member, 0, to_the_end=False)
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

    @rule(person=people, by_link=either)
    def get_a_new_phone(self, person, by_link):
        person = self.a_guest_in("club", person)
        for group in "table", "club":
            self.add_someone(person, group)
        self.browsers.append(Browser())
        for group in groups:
            self.change_browser(person, -1, group, by_link)
        assert self.is_a_guest_in(-1, "club")
        self.browsers[person] = self.browsers.pop()

    @rule(person=people, account=accounts)
    def sign_up_or_log_in(self, person, account):
        browser, password = self.browsers[person], "plum tree 77"
        over = WeekAttempt.objects.filter(is_over=True).values_list("deal", flat=True)
        played = set(over.filter(member__player__identity=browser.identity or ""))
        self.may_change |= {self.member(person, g) for g in groups}
        if User.objects.filter(username=account).exists():
            browser.post("/accounts/login/", {"login": account, "password": password})
        else:
            data = {"username": account, "password1": password, "password2": password}
            browser.post("/accounts/signup/", data)
        assert played <= set(over.filter(member__player__identity=browser.identity or ""))

    @rule(account=accounts)
    def delete_account(self, account):
        for user in User.objects.filter(username=account):
            user.delete()

    @rule(times=2, person=people, group=groups, signs_up=either)
    def ask_from_a_new_device(self, person, group, signs_up):
        person = self.a_guest_in(group, person)
        for is_away in either:
            self.ask(person, group, is_away, signs_up)

    def ask(self, person, group, is_away, signs_up):
        """The question is offered, someone who is not the leader says No, and that is told."""
        if group == "tournament":
            for key in self.deal_a_round():
                self.browsers[person].get(f"/table/{key}/")
        if not self.is_a_guest_in(person, group):
            return
        member, phone, answerer = self.member(person, group), Browser(), self.browsers[person]
        row, door = self.managing(group, member), self.door(group)
        self.wait(20) if is_away else answerer.get(self.home(group))
        if group == "table":
            door = self.home(group)
            assert f"{row}ask/" in phone.get(f"{door}seat-dialog/").text
            phone.post(f"{row}ask/")
            others = [n for n in range(4) if n != person and self.in_on_the_device(n, group)]
            answerer = self.browsers[others[0]] if is_away and others else answerer
        else:
            typed = {"name": unnumbered(member.name)}
            if group == "tournament":
                self.leader.post(f"{door}entry/", {"entry": "closed" if is_away else "open"})
                typed["code"] = self.projector().select_one("#way-back b").text
            question = soup(phone.post("/join/" if "code" in typed else door, typed))
            assert question.select(f"[name=member][value='{member.pk}']")
            phone.post(door, {"member": member.pk})
        if signs_up:
            sign_up(phone, f"asker{Player.objects.latest('pk').pk}")
        answerer.post(f"{row}answer/", {"refuse": Player.objects.get(identity=phone.identity).pk})
        assert "the answer was no" in soup(phone.get(door)).text

    @rule(late=people)
    def play_at_the_club(self, late):
        """One of them comes when it has begun, and watches."""
        watcher = self.browsers[late]
        table = self.start_at_the_club(each for each in self.browsers if each is not watcher)
        if not table.is_playing:
            return
        is_seated = table.seats_at(watcher.identity) or table.is_latecomer(watcher.identity)
        if self.in_on_the_device(late, "club") and not is_seated and len(table.people) < 6:
            assert soup(watcher.get(f"/table/{table.key}/")).select("#take-a-seat")
            watcher.post(f"/table/{table.key}/join/", {"name": "Late"})
            assert table.latecomers or tables.current(table.key).is_latecomer(watcher.identity)
        finish_game(table.key, Move.By.PERSON)

    @rule(person=people)
    def meet_after_an_unfinished_match(self, person):
        browser, home = self.browsers[person], self.home("club")
        if not self.in_on_the_device(person, "club"):
            return
        self.start_at_the_club([browser])
        self.wait(DAY)
        room = self.leader.post(f"{home}play/", follow=True).request["PATH_INFO"]
        self.leader.post(f"{room}setup/", OPEN | {"players": 6, "preset": "western"})
        assert "Western" in soup(browser.get(home)).select_one("#now").text
        for link in soup(browser.get("/")).select("main a[href$='/continue/']"):
            assert browser.get(link["href"]).url == room
        assert browser.post(f"{home}play/", {"who": self.member(person, "club").pk}).url == room

    @rule(person=people, child=either, number=range(2), to_the_end=either)
    def play_a_deal_of_the_week(self, person, child, number, to_the_end):
        if member := self.member(person, "club", child):
            self.play_the_week(self.browsers[person], member, number, to_the_end)

    @rule(person=people, account=accounts)
    def play_on_two_devices_and_log_in(self, person, account):
        """A deal is begun on one and finished on the other. Each of them has a Ben."""
        person = self.a_guest_in("club", person)
        self.browsers.append(Browser())
        self.join(-1, "club", "Mio", "someone_new", by_another_way=False)
        for each in person, -1:
            self.add_someone(each, "club")
            self.play_a_deal_of_the_week(each, False, 1, to_the_end=each != person)
            self.sign_up_or_log_in(each, account)
        self.browsers.pop()

    @rule(person=people, has_left=either)
    def the_next_child_sits_down(self, person, has_left):
        person = self.a_guest_in("club", person)
        browser, last = self.browsers[person], self.member(person, "club")
        if look_alike(last.name, "Zoe"):
            return
        table = self.play_the_week(browser, last, 0, to_the_end=True)
        if has_left:
            self.leave(person, "club")
        self.join(person, "club", "Zoe", "someone_new", by_another_way=False)
        assert not self.member(person, "club").week_attempts.exists()
        assert browser.get(f"/replay/{table.deal.replay_key}/").status_code == 403

    @rule(person=people)
    def the_child_plays_before_the_parent(self, person):
        self.add_someone(person, "club")
        browser, child = self.browsers[person], self.member(person, "club", child=True)
        if not (child and (table := self.play_the_week(browser, child, 2, to_the_end=True))):
            return
        if not self.member(person, "club").week_attempts.filter(deal__number=3, is_over=True):
            for page in f"/table/{table.key}/", f"/replay/{table.deal.replay_key}/":
                assert not soup(browser.get(page)).select("[data-spot]")
        theirs = WeekAttempt.objects.get(game=self.owner_plays_the_week(2).deal.id)
        beside = browser.get(f"{self.home('club')}week/beside/{theirs.pk}/?sure")
        assert len(soup(beside).select(".side")) == 2

    @rule(person=people)
    def finish_after_the_week_has_closed(self, person):
        browser, member = self.browsers[person], self.member(person, "club")
        table = member and self.play_the_week(browser, member, 1, to_the_end=False)
        if table and table.is_playing:
            self.owner_plays_the_week(1)
            self.wait(7 * DAY)
            finish_game(table.key, Move.By.PERSON)
            assert soup(browser.get(f"/table/{table.key}/?sure")).select("#late")
            assert soup(browser.get(self.home("club"))).select("#last-week")

    @rule(one_is_closed=either)
    def play_a_round(self, one_is_closed):
        keys, playing = self.deal_a_round(), []
        if one_is_closed and keys:
            table = tables.current(keys.pop())
            playing = [seat.position for seat in table.people]
            self.staff_action("games/table", "close", table.id)
        for key in keys:
            finish_game(key, Move.By.PERSON)
        advance_tournaments()
        for position in playing:
            assert Sitting.objects.get(table=table.id, position=position).score

    @rule(they_walk_out=either)
    def end_now(self, they_walk_out):
        """With one table finished; or with all of them, after all but two people have left."""
        self.deal_a_round()
        for browser in [*self.browsers, *self.pupils[2:]] if they_walk_out else ():
            browser.post(f"{self.home('tournament')}leave/")
        for key in rounds.keys_in_play(self.event)[: None if they_walk_out else 1]:
            finish_game(key, Move.By.PERSON)
        self.leader.post(f"{self.home('tournament')}end/")
        export = self.leader.get(f"{self.home('tournament')}standings.csv").text
        lines = list(csv.reader(export.splitlines()[1:]))
        scorers = {name for _place, name, *_rounds, total in lines if int(total)}
        assert scorers or not any(place for place, *_rest in lines)
        assert {name.text for name in self.projector().select(".podium bdi")} <= scorers
        self.open_a_tournament()

    @rule(seconds=[20, 3600, 8 * DAY])
    def wait(self, seconds):
        """With every page closed."""
        self.ahead += timedelta(seconds=seconds)
        presence.end_leases(timezone.now())
        playing.close_old_rooms()
        advance_tournaments()

    @rule(person=people)
    def pause_with_the_lids_closed(self, person):
        keys = [key for key in self.deal_a_round() if not tables.current(key).skipping]
        self.leader.post(f"{self.home('tournament')}pause/")
        self.wait(70)
        for key in keys:
            self.browsers[person].get(f"/table/{key}/")
        seated = {seat for key in keys for seat in tables.current(key).people}
        if seated:
            away = {name.contents[0] for name in self.projector().select(".away")}
            assert all(seat.is_here != (seat.name in away) for seat in seated)
        self.leader.post(f"{self.home('tournament')}resume/")
        advance_tournaments()
        for table in map(tables.current, keys):
            assert not table.skipping
            assert all(
                (duties.given_up_at(s) or timezone.now() + weeks.WEEK) > timezone.now()
                for s in table.people
            )

    @invariant
    def labels_are_unique_and_stable(self):
        for group in groups:
            named = list(self.members(group).exclude(name="").select_related("player"))
            assert len({_looks(member.name) for member in named}) == len(named)
            for member in named:
                is_same = self.labels.get(member, member.name) == member.name
                is_held = member.player and member.player.name_is_held  # which follows a log-in
                assert is_same or member in self.may_change or is_held
                self.labels[member] = member.name
        self.may_change = set()

    @invariant
    def a_seat_bears_its_members_label(self):
        for rows, group in self.tables_by_group():
            labels = dict(self.members(group).filter(status="in").values_list("player", "name"))
            seats = Seat.objects.filter(table__in=rows.filter(status__in=LIVE)).exclude(player=None)
            assert all(labels.get(seat.player_id, seat.name) == seat.name for seat in seats)

    @invariant
    def the_people_on_a_device_go_together(self):
        for group in "table", "club":
            present = self.members(group).filter(status="in").exclude(player=None)
            keepers = present.exclude(player__keeper=None).values_list("player__keeper", flat=True)
            assert set(keepers) <= set(present.values_list("player", flat=True))
        children = Player.objects.exclude(keeper=None).values_list("keeper", "name")
        assert len(set(children)) == len(children)

    @invariant
    def a_weekly_game_is_its_members(self):
        attempts = WeekAttempt.objects.exclude(game=None).exclude(member__player=None)
        assert not attempts.exclude(game__match__table__seats__player=F("member__player")).exists()

    @invariant
    def the_removed_reach_nothing(self):
        for browser in self.browsers:
            identity = browser.identity or ""
            shut = [self.table] if tables.current(self.table).bars_out(identity) else []
            for rows, group in self.tables_by_group():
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

    @invariant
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
        counted = ClubResult.objects.values("result__game__match__table")
        assert not Sitting.objects.filter(score=None, table__in=counted).exists()
        scored = dict(Sitting.objects.exclude(score=None).values_list("pk", "score"))
        assert self.scores.items() <= scored.items()
        self.scores = scored


def story(seed):
    rng = random.Random(seed)
    for method, choices in rng.sample(RULES, len(RULES)):
        yield method, {name: rng.choice(each) for name, each in choices.items()}


@pytest.mark.django_db
@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(int(os.environ.get("SEVENS_TEST_STORIES", 7))))
def test_memberships_hold(seed, monkeypatch):
    machine = Groups(monkeypatch)
    for method, chosen in story(seed):
        print(method.__name__, chosen)  # shown with a failure
        method(machine, **chosen)
        for check in INVARIANTS:
            check(machine)
