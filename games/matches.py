"""Beginning, dealing and abandoning a match. Each runs inside `tables.editing`."""

from __future__ import annotations

import secrets

from django.utils import timezone

import rules_engine
from games import tables
from games.models import DailyDeal, Game, Match, Move, Progress, Result, Score, Seat, Table
from games.ratings import ledger
from games.snapshot import Deal, Snapshot
from rules_engine import scoring
from rules_engine.seal import new_salt


def begin(table: Snapshot) -> None:
    if table.with_friends:
        # A CPU that took over someone's seat bears their name only until that match ends.
        stand_ins = Seat.objects.filter(table_id=table.id, stands_in=True)
        stand_ins.update(name="", stands_in=False, named_after=None)
    seats = _seats(table)
    match = Match.objects.create(
        table_id=table.id, length=table.length, first_seat=secrets.randbelow(len(seats))
    )
    if table.is_practice:
        _return_to_start(table, match)
        return
    Score.objects.bulk_create(
        Score(match=match, position=s.position, player_id=s.player_id, name=s.name, level=s.level)
        for s in seats
    )
    _deal(table, match, number=1)


def go_on(table: Snapshot) -> None:
    """Deal the match's next game, or begin a rematch."""
    if table.deal and table.in_match:
        _deal(table, Match.objects.get(pk=table.deal.match_id), table.deal.number + 1)
    else:
        begin(table)


def abandon(table: Snapshot) -> None:
    if table.deal and table.in_match:
        ended = {"status": Progress.ABANDONED, "ended_at": timezone.now()}
        Match.objects.filter(pk=table.deal.match_id).update(**ended)
        Score.objects.filter(match_id=table.deal.match_id).update(abandoned=True)
        if table.is_playing:
            Game.objects.filter(pk=table.deal.id).update(**ended)
            _keep_earned_places(table.deal)
            if table.deal.rated:
                undecided = [n for n, seat in enumerate(table.deal.game.seats) if not seat.place]
                ledger.close(table.deal.id, undecided)
    tables.update(table, status=Table.Status.ABANDONED)


def _keep_earned_places(deal: Deal) -> None:
    game = deal.game
    for result in Result.objects.filter(game_id=deal.id, abandoned=False):
        seat = game.seats[result.position]
        if seat.place:
            result.place, result.eliminated = seat.place, seat.eliminated
            result.points = scoring.points(seat.place, game.players)
            result.stood_in = deal.stood_in_for(result.position)
        result.abandoned = seat.place is None
        result.save(update_fields=["place", "points", "eliminated", "abandoned", "stood_in"])


def _deal(table: Snapshot, match: Match, number: int) -> None:
    seats = _seats(table)
    first = (match.first_seat + number - 1) % len(seats)
    game = Game.objects.create(
        match=match,
        number=number,
        rules=table.rules.as_dict(),
        hands=_hands(table, len(seats), first),
        salt=new_salt(),
    )
    rated = table.rated and ledger.can_rate(table.rules)
    strengths = ledger.strengths_at_deal(_agreed_to_be_rated(match, seats)) if rated else {}
    Result.objects.bulk_create(
        Result(
            game=game,
            position=seat.position,
            player_id=seat.player_id,
            rated=seat.position in strengths,
            rating_at_deal=list(strengths.get(seat.position, ())),
            preset=table.rules.preset_name or "custom",
            level=_opposition([other for other in seats if other != seat]),
            players=len(seats),
            started_at=game.started_at,
        )
        for seat in seats
        if not seat.level
    )
    _put_on_table(table, game)


def _agreed_to_be_rated(match: Match, seats: list[Seat]) -> list[Seat]:
    """Those here now, or rated earlier in this match: not someone who went home before it."""
    earlier = set(
        Result.objects.filter(game__match=match, rated=True).values_list("position", flat=True)
    )
    return [seat for seat in seats if seat.absent_since is None or seat.position in earlier]


def _hands(table: Snapshot, players: int, first: int) -> list[list[str]]:
    if table.day:
        return list(DailyDeal.objects.get(day=table.day).hands)
    return rules_engine.Game.deal(table.rules, players, secrets.SystemRandom(), first).dealt_as_text


def _return_to_start(table: Snapshot, match: Match) -> None:
    """With no Score and no Result, which are what a record is made of."""
    start = Table.objects.values_list("start", flat=True).get(pk=table.id)
    game = Game.objects.create(match=match, rules=table.rules.as_dict(), hands=start["hands"])
    Move.objects.bulk_create(
        Move(game=game, number=number, text=text, by=Move.By.GIVEN)
        for number, text in enumerate(start["moves"], 1)
    )
    _put_on_table(table, game)


def _put_on_table(table: Snapshot, game: Game) -> None:
    Seat.objects.filter(table_id=table.id).update(ready=False)
    tables.update(
        table,
        game=game,
        status=Table.Status.PLAYING,
        skipping=False,
        turn_started_at=game.started_at,
    )


def _seats(table: Snapshot) -> list[Seat]:
    """Read afresh, since the caller may have just changed them."""
    return list(
        Seat.objects.filter(table_id=table.id).select_related("player").order_by("position")
    )


def _opposition(others: list[Seat]) -> str:
    levels = {seat.level for seat in others}
    if "" in levels:
        return "people"
    return levels.pop() if len(levels) == 1 else "mixed"
