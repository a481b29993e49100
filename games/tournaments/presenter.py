"""The parts that change: of a player's page, and of the projector's."""

import math
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.safestring import SafeString

from games import tables
from games.board.fragments import render
from games.models import Entrant, Sitting, Table, Tournament
from games.tournaments import locking, rounds
from games.tournaments.standings import Line, standings
from games.words.rule_words import rules_name
from rules_engine import Rules
from rules_engine.cards import DECK

LEADERS = 10  # on a player's page, beside their own line
MOST_ON_A_STEP = 4


def draw_page(key: str, identity: str | None) -> SafeString:
    # This comes first, since a new round draws it for every player at once.
    playing_at = Table.objects.filter(
        tournament__key=key, status=Table.Status.PLAYING, seats__player__identity=identity or ""
    )
    if table := playing_at.values_list("key", flat=True).first():
        return render("tournaments/to_table.html", {"table": table})
    tournament = get_object_or_404(Tournament, key=key)
    me = tournament.entrants.filter(player__identity=identity or "").first()
    if me and me.status == Entrant.Status.AWAY:
        Entrant.objects.filter(pk=me.pk, status=me.status).update(status=Entrant.Status.IN)
    lines = standings(tournament)
    mine = next((line for line in lines if me and line.entrant_id == me.pk), None)
    playing = rounds.keys_in_play(tournament)
    context = _shared(tournament, lines) | {
        "me": me,
        "mine": mine,
        "lines": lines[:LEADERS] + ([mine] if mine in lines[LEADERS:] else []),
        "playing": len(playing),
        "to_watch": playing[:3] if playing and may_watch(tournament, identity) else [],
    }
    return render("tournaments/waiting.html", context)


def draw_screen(key: str, identity: str | None) -> SafeString:
    tournament = get_object_or_404(Tournament.objects.select_related("organiser"), key=key)
    lines, progress = standings(tournament), []
    if tournament.status == rounds.PLAYING:
        this_round = tournament.tables.filter(sittings__round=tournament.round).order_by("pk")
        keys = list(this_round.values_list("key", flat=True).distinct())
        stale = tables.out_of_date(keys)
        for each in keys:
            table = (each not in stale and tables.remembered(each)) or tables.current(each)
            down = (
                len(table.deal.game.layout.down) if table.deal and table.is_playing else len(DECK)
            )
            progress.append({"down": str(down), "is_over": not table.is_playing})
    left = tournament.next_round_at and tournament.next_round_at - timezone.now()
    context = _shared(tournament, lines) | {
        "lines": lines,
        "tables": progress,
        "seconds": max(0, math.ceil(left.total_seconds())) if left else 0,
        "is_organiser": locking.is_organiser(tournament, identity),
        "crowd": "few" if len(lines) <= 12 else "some" if len(lines) <= 44 else "many",
    }
    return render("tournaments/board.html", context)


def may_watch(tournament: Tournament, identity: str | None) -> bool:
    """During a round, only those whose own table has finished it."""
    mine = Sitting.objects.filter(
        entrant__tournament=tournament,
        entrant__player__identity=identity or "",
        round=tournament.round,
    )
    return mine.exclude(table__status=Table.Status.PLAYING).exists()


def is_in_this_round(tournament: Tournament, table_id: int) -> bool:
    sittings = Sitting.objects.filter(table=table_id, round=tournament.round)
    return tournament.status == rounds.PLAYING and sittings.exists()


def _shared(tournament: Tournament, lines: list[Line]) -> dict[str, Any]:
    scored = len(lines[0].scores) if lines else 0
    steps = {rank: [line.name for line in lines if line.rank == rank] for rank in (1, 2, 3)}
    return {
        "tournament": tournament,
        "rules": rules_name(Rules(**tournament.rules)),
        "count": len(lines),
        "rounds_scored": range(1, scored + 1),
        "podium": [
            (rank, names[:MOST_ON_A_STEP], len(names[MOST_ON_A_STEP:]))
            for rank, names in steps.items()
            if names and scored and tournament.has_ended
        ],
    }
