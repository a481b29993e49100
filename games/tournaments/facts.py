"""What the pages about a tournament show, as topics."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games import tables
from games.live.topics import topic
from games.memberships.facts import Movements, movements
from games.models import Entrant, Seat, Sitting, Table, Tournament
from games.models.game import stored_rules
from games.tournaments.standings import Line, standings
from rules_engine import Rules
from rules_engine.cards import DECK

AWAITED_AFTER = timedelta(seconds=6)
SEEN_FOR = timedelta(seconds=6)


class Progress(NamedTuple):
    key: str
    name: str
    organiser: str | None
    rules: Rules
    status: str
    round: int
    rounds: int
    paused: bool
    next_round_at: datetime | None
    deserted: bool
    is_open: bool
    entry_closed: bool

    @property
    def has_ended(self) -> bool:
        return self.status == Tournament.Status.ENDED


class Scored(NamedTuple):
    round: int
    score: int | None = None  # None without a seat
    missed: bool = False
    why: str = ""
    place: int = 0
    beat: int = 0
    tied: int = 0
    others: int = 0
    points: int = 0
    best: int | None = None  # the most points that another made of the same cards


class Entry(NamedTuple):
    name: str
    status: str
    scored: tuple[Scored, ...]  # the latest round first


class Field(NamedTuple):
    """Everyone in it. Its dicts are by identity, and are never changed."""

    entries: dict[str, Entry]
    lines: tuple[Line, ...]
    movements: Movements


class Round(NamedTuple):
    playing: tuple[tuple[int, str], ...]  # the number and key of each unfinished table
    seated: dict[str, str]  # those keys, by identity
    finished: frozenset[str]  # the identities of those whose table has


class TableProgress(NamedTuple):
    down: int
    is_over: bool
    people: tuple[str, ...]
    awaited: str  # whose turn it has been for a while
    silent: frozenset[str]  # who is away, or let their last turn run out


@topic(every=600)
def running_for(identity: str | None) -> tuple[str, ...]:
    entered = Entrant.objects.filter(
        player__identity=identity or "", status__in=[Entrant.Status.IN, Entrant.Status.AWAY]
    )
    mine = Q(organiser__identity=identity or "") | Q(pk__in=entered.values("tournament"))
    running = Tournament.objects.filter(mine).exclude(status=Tournament.Status.ENDED)
    return tuple(running.order_by("pk").values_list("key", flat=True))


@topic(every=5)
def progress(key: str) -> Progress | None:
    if (row := Tournament.objects.select_related("organiser").filter(key=key).first()) is None:
        return None
    organiser = row.organiser.identity if row.organiser else None
    due = row.next_round_at if row.status == Tournament.Status.BETWEEN_ROUNDS else None
    state = row.status, row.round, row.rounds, row.paused, due
    entry = row.deserted, row.is_open, row.entry_closed
    return Progress(row.key, row.name, organiser, stored_rules(**row.rules), *state, *entry)


@topic(every=30)
def field(key: str) -> Field:
    tournament = Tournament.objects.get(key=key)
    lines = tuple(standings(tournament))
    sittings = Sitting.objects.filter(entrant__tournament=tournament, score__isnull=False)
    found = {
        (entrant, number): Scored(number, score, missed, **working or {})
        for entrant, number, score, missed, working in sittings.values_list(
            "entrant", "round", "score", "missed", "working"
        )
    }
    numbers = range(max((number for _entrant, number in found), default=0), 0, -1)
    rows = tournament.entrants.exclude(player=None)
    entries = {
        who: Entry(name, status, tuple(found.get((pk, n), Scored(n)) for n in numbers))
        for pk, who, name, status in rows.values_list("pk", "player__identity", "name", "status")
    }
    return Field(entries, lines, movements(tournament.entrants.all()))


@topic(every=1)
def back(key: str) -> frozenset[str]:
    """During a pause: the names of those who have their table or their own page open."""
    seated = Seat.objects.filter(table__tournament__key=key, present_until__isnull=False)
    is_here = Q(seen_at__gt=timezone.now() - SEEN_FOR) | Q(player__in=seated.values("player"))
    here = Entrant.objects.filter(is_here, tournament__key=key)
    return frozenset(here.values_list("name", flat=True))


@topic(every=2)
def this_round(key: str) -> Round:
    playing = Table.objects.filter(
        tournament__key=key,
        tournament__status=Tournament.Status.PLAYING,
        status=Table.Status.PLAYING,
    )
    seats = list(playing.values_list("seats__player__identity", "key"))
    keys = {table for _who, table in seats}
    over = _sittings(key).exclude(table__status=Table.Status.PLAYING)
    return Round(
        tuple((number, table) for number, table in enumerate(_tables(key), 1) if table in keys),
        {who: table for who, table in seats if who},
        frozenset(over.values_list("entrant__player__identity", flat=True)),
    )


@topic(every=1)
def each_table(key: str) -> tuple[TableProgress, ...]:
    keys = _tables(key)
    stale, found = tables.out_of_date(keys), []
    for each in keys:
        table = (each not in stale and tables.remembered(each)) or tables.current(each)
        seats = table.deal.game.seats if table.deal and table.is_playing else ()
        down = max(0, len(DECK) - sum(seat.cards for seat in seats))  # covered ones too
        people = tuple(seat.name for seat in table.seats if seat.name)
        is_slow = not table.frozen and timezone.now() - table.turn_started_at > AWAITED_AFTER
        awaited = table.to_move.name if table.to_move and is_slow else ""
        playing = table.people if table.is_playing else []
        silent = frozenset(seat.name for seat in playing if seat.timing_out or not seat.is_here)
        found.append(TableProgress(down, not table.is_playing, people, awaited, silent))
    return tuple(found)


def _tables(key: str) -> list[str]:
    """The keys of this round's, in the order that numbers them."""
    return list(_sittings(key).order_by("table").values_list("table__key", flat=True).distinct())


def _sittings(key: str) -> QuerySet[Sitting]:
    rows = Sitting.objects.filter(entrant__tournament__key=key)
    return rows.filter(round=F("entrant__tournament__round"))
