"""From a table's rows to its snapshot."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from games.models import Game, Result, Score, Seat, Table
from games.models.game import stored_rules
from games.tables.kinds import KINDS
from games.tables.snapshot import Asker, Deal, News, Outsider, RatedSeat, Sitter, Snapshot

NEWS_SHOWN = 3


def load(key: str, before: Snapshot | None) -> Snapshot:
    """The moves that `before` has are not read again."""
    row = Table.objects.select_related("game").get(key=key)
    kind = KINDS[row.kind]
    people = "player__user", "player__keeper__user", "asked_by", "named_after"
    rows = row.seats.select_related(*people)
    # order_by would list every column twice.
    everyone = sorted(rows, key=lambda seat: (seat.position or 0, seat.pk))
    seats = [seat for seat in everyone if seat.position is not None]
    outside = [seat for seat in everyone if seat.position is None]
    deal = _deal(row.game, before) if row.game else None
    # A shared device would show one rated player another's cards.
    row.rated = row.rated and not any(seat.player and seat.player.keeper for seat in seats)
    if deal and row.rated:
        deal = replace(deal, rated=rated_seats(deal.id))
    return Snapshot(
        **_copied(row, "id key status version revision size length timer listed rated pace"),
        **_copied(row, "skipping turn_started_at created_at frozen rules_name aliased closed"),
        kind=kind,
        group_key=kind.group_key(row),
        details=kind.details(row),
        rules=stored_rules(**row.rules),
        seats=tuple(_sitter(seat, row.opener_id) for seat in seats),
        deal=deal,
        cpu_seed=row.start.get("seed", ""),
        news=_news(row) if kind.has_company else (),
        bars=_outsiders(seat for seat in outside if not seat.is_in),
        latecomers=_outsiders(seat for seat in outside if seat.is_in),
        wins=_wins(row, seats) if kind.has_company else (),
    )


def _copied(row: object, columns: str) -> dict[str, Any]:
    return {column: getattr(row, column) for column in columns.split()}


def _news(row: Table) -> tuple[News, ...]:
    columns = "pk", "kind", "player__identity", "name", "made_at"
    latest = row.announcements.order_by("-pk").values_list(*columns)[:NEWS_SHOWN]
    return tuple(map(News._make, latest))[::-1]


def _wins(row: Table, seats: list[Seat]) -> tuple[int, ...]:
    if row.status != Table.Status.FINISHED:
        return ()
    won = Score.objects.filter(match__table=row, place=1)
    winners = list(won.values_list("match", "player", "position", "level"))
    if len({match for match, *_who in winners}) < 2:
        return ()
    # People are followed from seat to seat. A CPU is its seat.
    people = Counter(player for _match, player, _position, _level in winners)
    cpus = Counter(position for _match, _player, position, level in winners if level)
    return tuple(people[s.player_id] if s.player_id else cpus[n] for n, s in enumerate(seats))


def _outsiders(seats: Iterable[Seat]) -> tuple[Outsider, ...]:
    return tuple(
        Outsider(seat.pk, who.identity, (who.keeper or who).identity, seat.name, seat.went_along)
        for seat in seats
        if (who := seat.player)
    )


def _sitter(seat: Seat, opener_id: int | None) -> Sitter:
    user = seat.player.user if seat.player else None
    keeper = seat.player.keeper if seat.player else None
    account, asker = keeper.user if keeper else user, seat.asked_by
    return Sitter(
        **_copied(seat, "id position player_id name level is_host ready absent_since"),
        **_copied(seat, "reaction reacted_at stands_in timing_out may_hint invited"),
        identity=seat.player.identity if seat.player else None,
        avatar=user.avatar_url if user else "",
        face=who.face if (who := seat.player or seat.named_after) else "",
        rank=seat.player.rank if seat.player else 0,
        is_opener=opener_id is not None and seat.player_id == opener_id,
        asked_by=Asker(asker.pk, asker.identity, seat.refused) if asker else None,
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
