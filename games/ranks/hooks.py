"""How ranks hear of games, reviews and accounts, and what they add to a table."""

from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.identity import identity_for
from accounts.models import Owner
from games.capacity.fair_pool import Visitor
from games.coach import reviews
from games.live import panels
from games.models import Promotion, Review, Score, Table
from games.ranks import climbing, dans
from games.ranks.kinds import RankMatch
from games.tables import events
from games.tables.snapshot import Snapshot
from games.words.ranks import rank_name


@receiver(events.game_ended)
def promote_a_winner(table: Snapshot, **kwargs: object) -> None:
    if RankMatch.is_at(table) and table.details.kyu and table.deal:
        won = Score.objects.filter(match=table.deal.match_id, position=climbing.SEAT, place=1)
        if player_id := won.values_list("player", flat=True).first():
            climbing.promote(player_id, table.details.number, table.id)


@receiver(events.changed)
def review_a_dan_game(table: Snapshot, **kwargs: object) -> None:
    if RankMatch.is_at(table) and table.details.dan and table.deal and table.deal.game.is_over:
        visitor = Visitor(str(table.people[0].identity), "")
        reviews.see_to(table.deal.replay_key, climbing.SEAT, visitor)


@receiver(reviews.finished)
def promote_to_a_dan(row: Review, **kwargs: object) -> None:
    for table in Table.objects.filter(rank__isnull=False, matches__games=row.game_id or 0):
        dans.settle(table)


@receiver(signals.data_requested)
def section(user: Owner, **kwargs: object) -> dict[str, Any]:
    rows = Promotion.objects.filter(player__identity=identity_for(user)).order_by("rank")
    return {"ranks": [{"rank": rank_name(row.rank), "earned_at": row.earned_at} for row in rows]}


def tag(table: Snapshot, identity: str | None) -> object:
    return RankMatch.is_at(table) and {"name": rank_name(table.details.number)}


def at_the_end(table: Snapshot, identity: str | None) -> object:
    if not RankMatch.is_at(table) or table.in_match:
        return None
    return {"is_kyu": bool(table.details.kyu), "has_won": climbing.has_won(table)}


def leaving(table: Snapshot, viewer: object) -> object:
    return RankMatch.is_at(table) and table.details.dan


signals.guest_claimed.connect(climbing.follow_guest)
signals.guest_claimed.connect(dans.follow_guest)
panels.add("ranks", "head", RankMatch.is_at)
panels.add("ranks", "tag", tag)
panels.add("ranks", "result_note way_on", at_the_end)
panels.add("ranks", "leaving", leaving)
