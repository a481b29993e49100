"""The table of one try at a rank."""

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.models import Table
from games.tables.kinds import Kind
from rules_engine.ranks import RANKS, Rank

RANKS_WITH_HINTS = 3


class RankMatch(Kind):
    name, title = "rank", _("Rank match")
    hints = False
    no_rematch = _("Your next match is under Ranks.")

    def details(self, row: Table) -> Rank:
        assert row.rank
        return RANKS[row.rank - 1]

    def back_url(self, row: Table) -> str:
        return reverse("ranks")


class EarlyRankMatch(RankMatch):
    name, hints = "early_rank", True


def kind_for(rank: Rank) -> type[RankMatch]:
    return EarlyRankMatch if rank.number <= RANKS_WITH_HINTS else RankMatch
