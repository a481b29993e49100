"""Reading a table, and the lock that every writer takes.

Every write raises the table's revision, so a snapshot of the stored revision is the truth and
can be kept in memory, in any number of processes.
"""

from __future__ import annotations

import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import F
from django.dispatch import Signal

from accounts.models import Player
from games import move_sql
from games.models import Announcement, Game, Result, Seat, Table
from games.refusals import Refused
from games.snapshot import Bar, Deal, News, RatedSeat, Sitter, Snapshot
from rules_engine import Rules

NEWS_SHOWN = 3

changed = Signal()  # sent after the commit, with `table`


class _Recent(OrderedDict[str, Snapshot]):
    def __init__(self, most: int) -> None:
        super().__init__()
        self.most = most


# Apart, so that finished games neither pile up nor push out live ones.
_live, _ended = _Recent(2000), _Recent(50)
_lock = threading.Lock()


def remembered(key: str) -> Snapshot | None:
    """The newest snapshot that this process has seen, which may be out of date."""
    return _live.get(key) or _ended.get(key)


def current(key: str) -> Snapshot:
    """The table as committed. Raises Table.DoesNotExist."""
    table = remembered(key)
    return table if table and table.revision == _stored_revision(key) else reload(key)


def reload(key: str) -> Snapshot:
    table = _load(key)
    # A load takes several queries, and is whole only if nothing was written in between.
    while table.revision != _stored_revision(key):
        table = _load(key)
    if not transaction.get_connection().in_atomic_block:
        _remember(table)
    return table


def out_of_date(keys: list[str]) -> list[str]:
    """Those of these tables that have changed without this process hearing of it."""
    stored = Table.objects.filter(key__in=keys).values_list("key", "revision")
    return [key for key, revision in stored if revision > getattr(remembered(key), "revision", -1)]


def claim(key: str) -> Snapshot:
    """Lock the table until this transaction ends, raise its revision, and return it."""
    table = remembered(key)
    if table and move_sql.raise_revision(key, table.revision):
        return replace(table, revision=table.revision + 1)
    Table.objects.filter(key=key).update(revision=F("revision") + 1)
    return _load(key)


def claim_unchanged(seen: Snapshot) -> Snapshot:
    """For the server's own decisions, which hold only for the table that they were made on."""
    table = claim(seen.key)
    if table.revision != seen.revision + 1:
        raise Refused("the table has moved on")
    return table


def update(table: Snapshot, **fields: Any) -> None:
    """Set fields of a claimed table."""
    Table.objects.filter(pk=table.id).update(**fields)


def publish(table: Snapshot) -> None:
    """Tell sockets and the runner, once the transaction has committed."""

    def announce() -> None:
        _remember(table)
        changed.send_robust(Table, table=table)

    transaction.on_commit(announce)


@contextmanager
def editing(key: str, seen: Snapshot | None = None) -> Iterator[Snapshot]:
    """A transaction for any change other than a move. An exception undoes all of it."""
    with transaction.atomic():
        before = claim_unchanged(seen) if seen else claim(key)
        yield before
        publish_edit(before)


def publish_edit(before: Snapshot, after: Snapshot | None = None) -> None:
    """End an edit of a claimed table. A caller that knows the outcome saves reading it back."""
    after = after or _load(before.key)
    # While a game goes on, only a move makes another move stale.
    if not (before.is_playing and after.is_playing):
        after = replace(after, version=after.version + 1)
        update(after, version=after.version)
    publish(after)


def rated_seats(game_id: int) -> tuple[RatedSeat, ...]:
    rows = Result.objects.filter(game_id=game_id, rated=True, excused=False)
    return tuple(map(RatedSeat._make, rows.values_list("position", "rating", "rating_change")))


def _stored_revision(key: str) -> int:
    return Table.objects.values_list("revision", flat=True).get(key=key)


def _remember(table: Snapshot) -> None:
    with _lock:
        known = remembered(table.key)
        if known and known.revision > table.revision:
            return
        ended = table.status in (Table.Status.FINISHED, Table.Status.ABANDONED)
        recent, other = (_ended, _live) if ended else (_live, _ended)
        recent[table.key] = table
        recent.move_to_end(table.key)
        other.pop(table.key, None)
        if len(recent) > recent.most:
            recent.popitem(last=False)


def _load(key: str) -> Snapshot:
    row = Table.objects.select_related("game", "daily").get(key=key)
    seats = row.seats.select_related("player__user").order_by("position")
    deal = _deal(row.game, remembered(key)) if row.game else None
    if deal and row.rated:
        deal = replace(deal, rated=rated_seats(deal.id))
    return Snapshot(
        id=row.pk,
        key=row.key,
        kind=row.kind,
        status=row.status,
        version=row.version,
        revision=row.revision,
        rules=Rules(**row.rules),
        size=row.size,
        length=row.length,
        timer=row.timer,
        listed=row.listed,
        pace=row.pace,
        skipping=row.skipping,
        turn_started_at=row.turn_started_at,
        seats=tuple(_sitter(seat, row.opener_id) for seat in seats),
        deal=deal,
        rated=row.rated,
        day=row.daily.day if row.daily else None,
        cpu_seed=row.daily.secret if row.daily else "",
        news=_news(row) if row.kind == Table.Kind.FRIENDS else (),
        bars=_bars(row) if row.barred else (),
    )


def _news(row: Table) -> tuple[News, ...]:
    columns = "pk", "kind", "player__identity", "name", "made_at"
    latest = row.announcements.order_by("-pk").values_list(*columns)[:NEWS_SHOWN]
    return tuple(map(News._make, latest))[::-1]


def _bars(row: Table) -> tuple[Bar, ...]:
    removals = row.announcements.filter(kind=Announcement.Kind.REMOVED).order_by("pk")
    names = dict(removals.values_list("player", "name"))
    barred = Player.objects.filter(identity__in=row.barred).order_by("pk")
    return tuple(Bar(player.pk, player.identity, names.get(player.pk, "")) for player in barred)


def _sitter(seat: Seat, opener_id: int | None) -> Sitter:
    user = seat.player.user if seat.player else None
    return Sitter(
        id=seat.pk,
        position=seat.position,
        player_id=seat.player_id,
        identity=seat.player.identity if seat.player else None,
        name=seat.name,
        level=seat.level,
        is_host=seat.is_host,
        ready=seat.ready,
        absent_since=seat.absent_since,
        avatar=user.avatar_url if user else "",
        reaction=seat.reaction,
        reacted_at=seat.reacted_at,
        stands_in=seat.stands_in,
        timing_out=seat.timing_out,
        is_opener=opener_id is not None and seat.player_id == opener_id,
        login_stamp=user.login_stamp if user else None,
    )


def _deal(row: Game, before: Snapshot | None) -> Deal:
    if before and (known := before.deal) and known.replay_key == row.replay_key:
        # Moves are only ever appended.
        new = list(row.moves.filter(number__gt=len(known.made_by)).values_list("text", "by"))
        game = known.game.play_all(text for text, _ in new)
        return replace(known, game=game, made_by=(*known.made_by, *(by for _, by in new)))
    moves = list(row.moves.values_list("text", "by"))
    earlier = Game.objects.filter(match_id=row.match_id, number__lt=row.number).order_by("number")
    results = list(earlier.values_list("places", "points")) if row.number > 1 else []
    return Deal(
        id=row.pk,
        match_id=row.match_id,
        number=row.number,
        replay_key=row.replay_key,
        game=row.as_dealt().play_all(text for text, _ in moves),
        made_by=tuple(by for _, by in moves),
        earlier_places=tuple(tuple(places) for places, _ in results),
        earlier_points=tuple(tuple(points) for _, points in results),
        seal=seal.digest if (seal := row.seal()) else "",
    )
