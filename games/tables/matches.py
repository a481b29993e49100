"""Beginning, dealing and abandoning a match. Each runs inside `tables.editing`."""

import secrets

from django.utils import timezone

import rules_engine
from games import tables
from games.models import Game, Match, Move, Progress, Result, Score, Seat, Table
from games.tables import events
from games.tables.snapshot import Deal, Snapshot
from rules_engine.ai import LEVELS
from rules_engine.seal import new_salt


def begin(table: Snapshot) -> None:
    # A CPU that took over someone's seat bears their name only until that match ends.
    stand_ins = Seat.objects.filter(table_id=table.id, stands_in=True)
    stand_ins.update(name="", stands_in=False, named_after=None)
    seats = _seats(table)
    match = Match.objects.create(
        table_id=table.id, length=table.length, first_seat=secrets.randbelow(len(seats))
    )
    if table.kind.in_record:  # a record is made of scores and results
        Score.objects.bulk_create(
            Score(
                match=match, position=n, player_id=seat.player_id, name=seat.name, level=seat.level
            )
            for n, seat in enumerate(seats)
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
            undecided = [n for n, seat in enumerate(table.deal.game.seats) if not seat.place]
            events.game_ended.send(Table, table=table, undecided=undecided)
    tables.update(table, status=Table.Status.ABANDONED)


def call_off(table: Snapshot) -> None:
    """Abandon it. That was not the players' choice, so it costs them no rating or streak."""
    if table.deal and table.is_playing:
        playing = [n for n, seat in enumerate(table.deal.game.seats) if not seat.place]
        results = Result.objects.filter(game=table.deal.id, abandoned=False)
        results.filter(position__in=playing).update(excused=True)
    abandon(table)


def _keep_earned_places(deal: Deal) -> None:
    game = deal.game
    for result in Result.objects.filter(game_id=deal.id, abandoned=False):
        seat = game.seats[result.position]
        if seat.place:
            result.place, result.eliminated = seat.place, seat.eliminated
            result.points = game.points_so_far(result.position)
            result.stood_in = deal.stood_in_for(result.position)
        result.abandoned = seat.place is None
        result.save(update_fields=["place", "points", "eliminated", "abandoned", "stood_in"])


def _deal(table: Snapshot, match: Match, number: int) -> None:
    seats = _seats(table)
    first = (match.first_seat + number - 1) % len(seats)
    given = Table.objects.values_list("start", flat=True).get(pk=table.id)
    game = Game.objects.create(
        match=match,
        number=number,
        rules=table.rules.as_dict(),
        hands=given.get("hands") or shuffled(table.rules, len(seats), first),
        first=given.get("first", first),
        salt=new_salt() if table.kind.in_record else "",
    )
    Move.objects.bulk_create(
        Move(game=game, number=count, text=text, by=Move.By.GIVEN)
        for count, text in enumerate(given.get("moves", ()), 1)
    )
    if table.kind.in_record:
        Result.objects.bulk_create(
            Result(
                game=game,
                position=position,
                player_id=seat.player_id,
                preset=table.rules.preset_name or "custom",
                level=_opposition([other for other in seats if other != seat]),
                players=len(seats),
                started_at=game.started_at,
            )
            for position, seat in enumerate(seats)
            if not seat.level
        )
        events.game_dealt.send(Table, table=table, game=game)
    Seat.objects.filter(table_id=table.id).update(ready=False)
    playing = {"status": Table.Status.PLAYING, "turn_started_at": game.started_at}
    tables.update(table, game=game, skipping=False, **playing)


def shuffled(rules: rules_engine.Rules, players: int, first: int = 0) -> list[list[str]]:
    return rules_engine.Game.deal(rules, players, secrets.SystemRandom(), first).dealt_as_text


def _seats(table: Snapshot) -> list[Seat]:
    """Read afresh, since the caller may have just changed them."""
    return list(Seat.objects.taken().filter(table_id=table.id).order_by("position"))


def _opposition(others: list[Seat]) -> str:
    levels = {seat.level for seat in others}
    if "" in levels:
        return "people"
    if not levels <= {*LEVELS}:
        return "rivals"
    return levels.pop() if len(levels) == 1 else "mixed"
