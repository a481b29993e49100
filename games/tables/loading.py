"""From a table's rows to its snapshot."""

from collections import Counter
from dataclasses import replace
from typing import Any

from accounts.models import Player
from games.models import Announcement, Game, Result, Score, Seat, Table
from games.models.game import stored_rules
from games.tables.policy import Policy
from games.tables.snapshot import Deal, News, Outsider, RatedSeat, Sitter, Snapshot

NEWS_SHOWN = 3


def load(key: str, before: Snapshot | None) -> Snapshot:
    """The moves that `before` has are not read again."""
    row = Table.objects.select_related("game").get(key=key)
    rows = row.seats.select_related("player__user", "player__keeper__user", "asked_by")
    seats = sorted(rows, key=lambda seat: seat.position)  # order_by would list every column twice
    deal = _deal(row.game, before) if row.game else None
    # A shared device would show one rated player another's cards.
    row.rated = row.rated and not any(seat.player and seat.player.keeper for seat in seats)
    if deal and row.rated:
        deal = replace(deal, rated=rated_seats(deal.id))
    return Snapshot(
        **_copied(row, "id key kind status version revision size length timer listed rated pace"),
        **_copied(row, "skipping turn_started_at frozen rules_name"),
        policy=Policy.from_dict(row.policy, row.kind),
        rules=stored_rules(**row.rules),
        seats=tuple(_sitter(seat, row.opener_id) for seat in seats),
        deal=deal,
        cpu_seed=row.start.get("seed", ""),
        news=_news(row) if row.kind == Table.Kind.FRIENDS else (),
        bars=_bars(row) if row.barred else (),
        latecomers=_latecomers(row) if row.kind == Table.Kind.FRIENDS and deal else (),
        wins=_wins(row, seats),
    )


def _copied(row: object, columns: str) -> dict[str, Any]:
    return {column: getattr(row, column) for column in columns.split()}


def _news(row: Table) -> tuple[News, ...]:
    columns = "pk", "kind", "player__identity", "name", "made_at"
    latest = row.announcements.order_by("-pk").values_list(*columns)[:NEWS_SHOWN]
    return tuple(map(News._make, latest))[::-1]


def _wins(row: Table, seats: list[Seat]) -> tuple[int, ...]:
    if (row.kind, row.status) != (Table.Kind.FRIENDS, Table.Status.FINISHED):
        return ()
    won = Score.objects.filter(match__table=row, place=1)
    winners = list(won.values_list("match", "player", "position", "level"))
    if len({match for match, *_who in winners}) < 2:
        return ()
    # People are followed from seat to seat. A CPU is its seat.
    people = Counter(player for _match, player, _position, _level in winners)
    cpus = Counter(position for _match, _player, position, level in winners if level)
    return tuple(people[s.player_id] if s.player_id else cpus[s.position] for s in seats)


def _latecomers(row: Table) -> tuple[Outsider, ...]:
    rows = row.latecomers.order_by("pk").values_list("player", "player__identity", "name")
    return tuple(map(Outsider._make, rows))


def _bars(row: Table) -> tuple[Outsider, ...]:
    removals = row.announcements.filter(kind=Announcement.Kind.REMOVED).order_by("pk")
    names = dict(removals.values_list("player", "name"))
    barred = Player.objects.filter(identity__in=row.barred).order_by("pk")
    return tuple(Outsider(each.pk, each.identity, names.get(each.pk, "")) for each in barred)


def _sitter(seat: Seat, opener_id: int | None) -> Sitter:
    user = seat.player.user if seat.player else None
    keeper = seat.player.keeper if seat.player else None
    account = keeper.user if keeper else user
    return Sitter(
        **_copied(seat, "id position player_id name level is_host ready absent_since"),
        **_copied(seat, "reaction reacted_at stands_in timing_out may_hint"),
        identity=seat.player.identity if seat.player else None,
        avatar=user.avatar_url if user else "",
        face=seat.player.face if seat.player else "",
        is_opener=opener_id is not None and seat.player_id == opener_id,
        asked_by=Outsider(seat.asked_by.pk, seat.asked_by.identity) if seat.asked_by else None,
        login_stamp=account.login_stamp if account else None,
        keeper=keeper.identity if keeper else None,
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


def rated_seats(game_id: int) -> tuple[RatedSeat, ...]:
    rows = Result.objects.filter(game_id=game_id, rated=True, excused=False)
    return tuple(map(RatedSeat._make, rows.values_list("position", "rating", "rating_change")))
