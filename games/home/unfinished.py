"""A player's unfinished games, with enough about each to tell them apart."""

from typing import Any

from django.db.models import Prefetch, Q

from accounts.models import Player
from games import tables, words
from games.memberships.groups import GroupTable
from games.models import Seat, Table
from games.tables.kinds import KINDS, names_of
from games.words.rule_words import rules_name
from rules_engine import Rules

CONTINUE_SHOWN = 50  # the record lists the rest
CARDS_SHOWN = 3


def unfinished(identity: str | None) -> list[dict[str, Any]]:
    seats = Seat.objects.taken().select_related("player__keeper").order_by("position")
    device = Player.objects.filter(identity=identity).values("pk")
    here = Player.objects.filter(Q(pk__in=device) | Q(keeper__in=device))
    rows = (
        Table.objects.filter(pk__in=Seat.objects.taken().filter(player__in=here).values("table"))
        .exclude(status__in=[Table.Status.FINISHED, Table.Status.ABANDONED])
        .select_related("game")
        .prefetch_related(Prefetch("seats", seats), "game__moves", "game__results")
        .alias(is_practice=Q(kind__in=names_of(lambda kind: not kind.in_record)))
        .order_by("is_practice", "-turn_started_at")
    )
    return [_described(row, identity) for row in rows[:CONTINUE_SHOWN] if _is_open(row, identity)]


def _is_open(row: Table, identity: str | None) -> bool:
    """Someone removed from a group keeps their seat at its tables for one, but cannot go on."""
    kind = KINDS[row.kind]
    if kind.has_company or not isinstance(kind, GroupTable):
        return True
    try:
        return not tables.current(row.key).why_closed(identity)
    except Table.DoesNotExist:  # it has just gone, with its group
        return False


def _described(row: Table, identity: str | None) -> dict[str, Any]:
    seats = list(row.seats.all())
    here = [s for s in seats if s.player and (s.player.keeper or s.player).identity == identity]
    me, kind = here[0], KINDS[row.kind]
    names = words.seat_names((s.name, "" if s.stands_in else s.level) for s in seats)
    friends = (name for s, name in zip(seats, names, strict=True) if s.player and s != me)
    described: dict[str, Any] = {
        "url": kind.continue_url(row.key),
        "kind": kind,
        "friends": words.listed(map(words.isolated, friends)),
        "level": words.LEVEL_NAMES.get(seats[-1].level, ""),
        "rules": row.rules_name or rules_name(Rules(**row.rules)),
        "players": len(row.game.hands) if row.game else row.size,
        "length": row.length,
        "is_rated": any(r.rated for r in row.game.results.all()) if row.game else row.rated,
        "played_at": row.turn_started_at,
    }
    if row.game:
        game = row.game.as_dealt().play_all(move.text for move in row.game.moves.all())
        view = game.view(me.position)
        described["number"] = row.game.number + (row.status == Table.Status.BETWEEN_GAMES)
        if kind.shows_hand and not view.is_over and len(here) == 1:  # not on a shared device
            hand = view.rules.in_order(view.hand)
            described |= {"cards": len(hand), "shown": hand[:CARDS_SHOWN], "my_turn": view.my_turn}
    return described
