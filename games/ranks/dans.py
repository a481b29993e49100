"""A dan is earned by giving few enough points away over the last matches at its table."""

from typing import NamedTuple

from accounts.models import Player
from games.models import Game, Progress, Review, Table
from games.ranks import climbing
from games.ranks.climbing import SEAT
from rules_engine import review as engine
from rules_engine.ranks import DAN_MATCHES, Rank


class Try(NamedTuple):
    table_id: int
    key: str
    is_abandoned: bool
    given_away: float  # in the games that have been reviewed
    unreviewed: tuple[str, ...]  # the others' replay keys


class Standing(NamedTuple):
    rank: Rank
    tries: tuple[Try, ...]  # the last that have ended, oldest first

    @property
    def run(self) -> tuple[Try, ...]:
        """Those since an abandoned match, which spoils every run that it is in."""
        spoilt = max((n for n, each in enumerate(self.tries, 1) if each.is_abandoned), default=0)
        return self.tries[spoilt:]

    @property
    def unreviewed(self) -> list[str]:
        return [key for each in self.run for key in each.unreviewed]

    @property
    def given_away(self) -> float:
        return sum(each.given_away for each in self.run)

    @property
    def is_earned(self) -> bool:
        is_whole = len(self.run) == DAN_MATCHES and not self.unreviewed
        return is_whole and self.given_away <= self.rank.allowance

    @property
    def way_there(self) -> tuple[int, float]:
        """The fewest more matches that can earn it, and the points that they may give away."""
        for more in range(max(1, DAN_MATCHES - len(self.run)), DAN_MATCHES):
            spare = self.rank.allowance - sum(t.given_away for t in self.run[more - DAN_MATCHES :])
            if spare >= 0:
                return more, spare
        return DAN_MATCHES, self.rank.allowance


def standing(identity: str | None, rank: Rank) -> Standing:
    ended = [Table.Status.FINISHED, Table.Status.ABANDONED]
    rows = climbing.tries(identity).filter(rank=rank.number, status__in=ended)
    rows = rows.order_by("-game__match__ended_at", "-pk")
    return Standing(rank, tuple(map(_try, rows[:DAN_MATCHES]))[::-1])


def settle(table: Table) -> None:
    """Promote the player of this table, if their reviews now say so."""
    player = table.seats.select_related("player").get(position=SEAT).player
    if player and (rank := climbing.next_after(player.rank)).dan and rank.number == table.rank:
        found = standing(player.identity, rank)
        if found.is_earned:
            climbing.promote(player.pk, rank.number, found.tries[-1].table_id)


def follow_guest(account: Player, **kwargs: object) -> None:
    """The guest's matches and the account's may earn a dan between them."""
    rank = climbing.next_after(climbing.rank_of(account.identity))
    if rank.dan and (table := climbing.tries(account.identity).filter(rank=rank.number).first()):
        settle(table)


def _try(table: Table) -> Try:
    games = Game.objects.filter(match__table=table, status=Progress.FINISHED)
    rows = Review.objects.filter(game__in=games, seat=SEAT, format=engine.FORMAT)
    ready = [row for row in rows if row.is_ready]
    lost = sum(verdict["loss"] for row in ready for verdict in row.verdicts)
    unreviewed = (
        games.exclude(pk__in=[row.game_id or 0 for row in ready])
        .order_by("pk")
        .values_list("replay_key", flat=True)
    )
    return Try(table.pk, table.key, table.status == Table.Status.ABANDONED, lost, tuple(unreviewed))
