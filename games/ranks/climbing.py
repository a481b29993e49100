"""Dealing someone's next match, and promoting them. Nobody goes down."""

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from games.models import Promotion, Seat, Table
from games.ranks.kinds import kind_for
from games.tables import opening
from games.tables.snapshot import Snapshot
from rules_engine import scoring
from rules_engine.ranks import RANKS, Rank

SEAT = 0


def rank_of(identity: str | None) -> int:
    return (
        Player.objects.filter(identity=identity or "").values_list("rank", flat=True).first() or 0
    )


def next_after(held: int) -> Rank:
    """The top rank's table stays open."""
    return RANKS[min(held, len(RANKS) - 1)]


def tries(identity: str | None) -> QuerySet[Table]:
    return Table.objects.filter(rank__isnull=False, seats__player__identity=identity or "")


def unfinished(identity: str | None, rank: Rank) -> str | None:
    """Logging in can bring a second. The one played last comes first."""
    going = [Table.Status.PLAYING, Table.Status.BETWEEN_GAMES]
    rows = tries(identity).filter(rank=rank.number, status__in=going).order_by("-turn_started_at")
    return rows.values_list("key", flat=True).first()


@transaction.atomic
def start(player: Player, name: str, pace: str) -> str:
    """An unfinished match comes first, so that nobody can leave a bad one lying."""
    opening.one_at_a_time(player)
    rank = next_after(rank_of(player.identity))
    if key := unfinished(player.identity, rank):
        return key
    seats = [Seat(player=player, name=name), *(Seat(level=rival) for rival in rank.rivals)]
    return opening.open_table(
        kind_for(rank), rank.rules, seats, rank=rank.number, length=rank.length, pace=pace
    )


def has_won(table: Snapshot) -> bool:
    """A shared first place will do."""
    if table.deal is None or table.status != Table.Status.FINISHED:
        return False
    games, points = table.deal.match_places, table.deal.match_points
    return scoring.standings(games, len(table.seats), points)[SEAT].place == 1


def promote(player_id: int, rank: int, table_id: int) -> None:
    if Player.objects.filter(pk=player_id, rank__lt=rank).update(rank=rank):
        Promotion.objects.create(player_id=player_id, rank=rank, table_id=table_id)


def follow_guest(guest: Player, account: Player, **kwargs: object) -> None:
    """The account has the higher of the two ranks."""
    held = Promotion.objects.filter(player=account).values("rank")
    guest.promotions.exclude(rank__in=held).update(player=account)
    Player.objects.filter(pk=account.pk, rank__lt=guest.rank).update(rank=guest.rank)
