"""What the pages about a club show, as topics. Each costs the same however many games there are."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from games.clubs import scores
from games.live.topics import topic
from games.memberships.facts import Movements, movements
from games.models import Club, ClubGame, Member, Seat, Standing, Table, Tournament
from games.models.game import stored_rules
from games.replays.finding import closed_to
from rules_engine import Rules

CLUB = "club"  # the name of the group, and of its kind of table
SETTLED = 3  # games, before which a member is listed below the rest
GAMES_A_PAGE, RIVALS_SHOWN, TOURNAMENTS_SHOWN = 10, 20, 5


class Meeting(NamedTuple):
    key: str
    is_waiting: bool
    rules: Rules
    people: tuple[str, ...]


class Event(NamedTuple):
    key: str
    name: str
    has_ended: bool
    is_open: bool
    created_at: datetime


class Gathering(NamedTuple):
    key: str
    name: str
    tables: tuple[Meeting, ...]

    @property
    def people(self) -> list[str]:
        return [name for table in self.tables for name in table.people]


class Person(NamedTuple):
    id: int
    identity: str | None
    name: str
    is_in: bool
    is_owner: bool


class Roll(NamedTuple):
    id: int
    season: int
    people: tuple[Person, ...]  # past members too
    tournaments: tuple[Event, ...]
    invite_key: str
    movements: Movements


class Line(NamedTuple):
    member_id: int
    games: int
    wins: int
    score: int
    rank: int | None = None


class PastGame(NamedTuple):
    replay_key: str
    played_at: datetime
    places: tuple[tuple[int, int], ...]  # each with its member, the winner first


class Season(NamedTuple):
    lines: tuple[Line, ...]
    games: tuple[PastGame, ...]
    has_older: bool


@topic(every=600)
def clubs_of(identity: str | None) -> tuple[str, ...]:
    mine = Member.objects.filter(player__identity=identity or "", status=Member.Status.IN)
    return tuple(mine.order_by("pk").values_list("club__key", flat=True))


@topic(every=30)
def gathering(key: str) -> Gathering | None:
    """Who is connected to its tables now."""
    if (club := Club.objects.filter(key=key).first()) is None:
        return None
    # Starts from the seats that are present, since a club may have thousands of old tables.
    at_club = Table.objects.filter(pk=OuterRef("table"), club=club, kind=CLUB)
    here = Seat.objects.filter(Exists(at_club), present_until__isnull=False)
    people = defaultdict(list)
    for seat in sorted(
        here.select_related("table"), key=lambda seat: (seat.table_id, seat.position)
    ):
        people[seat.table].append(seat.name)
    tables = tuple(
        Meeting(
            table.key,
            table.status == Table.Status.WAITING,
            stored_rules(**table.rules),
            tuple(names),
        )
        for table, names in people.items()
    )
    return Gathering(club.key, club.name, tables)


@topic(every=30)
def roll(key: str) -> Roll | None:
    if (club := Club.objects.filter(key=key).first()) is None:
        return None
    members = club.members.order_by("pk")
    columns = "pk", "player__identity", "name", "status", "is_owner"
    people = (
        Person(pk, who, name, status == Member.Status.IN, is_owner)
        for pk, who, name, status, is_owner in members.values_list(*columns)
    )
    latest = Tournament.objects.filter(club=club).order_by("-pk")[:TOURNAMENTS_SHOWN]
    events = tuple(Event(t.key, t.name, t.has_ended, t.is_open, t.created_at) for t in latest)
    return Roll(club.pk, club.season, tuple(people), events, club.invite_key, movements(members))


@topic(every=60)
def season(of: tuple[int, int]) -> Season:
    return season_page(*of, page=1)


def season_page(club_id: int, number: int, page: int) -> Season:
    rows = Standing.objects.filter(member__club=club_id, season=number, games__gt=0)
    figures = rows.order_by("member").values_list("member", "games", "wins", "shares")
    newest = ClubGame.objects.filter(club=club_id, season=number).order_by("-game_id")
    start = GAMES_A_PAGE * (page - 1)
    columns = "game", "game__replay_key", "game__started_at"
    games = list(newest.values_list(*columns)[start : start + GAMES_A_PAGE + 1])
    places = {
        each.game_id: tuple(sorted((place, member) for member, place in each.places.items()))
        for each in scores.counted([row[0] for row in games])
    }
    closed = closed_to(None, [key for _pk, key, _at in games])
    past = (
        PastGame("" if key in closed else key, at, places[pk])
        for pk, key, at in games[:GAMES_A_PAGE]
        if pk in places
    )
    return Season(ranked(figures), tuple(past), len(games) > GAMES_A_PAGE)


@topic(every=600)
def rivals(of: tuple[int, int]) -> tuple[tuple[int, int, int], ...]:
    """Those whom a member has met most in a season: each, and how often ahead and behind."""
    row = Standing.objects.filter(member=of[0], season=of[1]).first()
    met = sorted(row.rivals.items() if row else (), key=lambda item: (-item[1][0], int(item[0])))
    return tuple((int(rival), ahead, behind) for rival, (_, ahead, behind) in met[:RIVALS_SHOWN])


def scores_changed(club: Club, members: Iterable[int]) -> None:
    season.changed((club.pk, club.season))
    for member in members:
        rivals.changed((member, club.season))


def ranked(figures: Iterable[tuple[int, int, int, int]]) -> tuple[Line, ...]:
    lines = [
        Line(member, games, wins, round(100 * shares / (scores.WHOLE * games)))
        for member, games, wins, shares in figures
    ]
    lines.sort(key=lambda line: (line.games < SETTLED, -line.score))
    settled = sorted(line.score for line in lines if line.games >= SETTLED)
    return tuple(
        line._replace(rank=1 + len(settled) - bisect_right(settled, line.score))
        if line.games >= SETTLED
        else line
        for line in lines
    )
