"""A week's table."""

from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from games.models import Club, Member, WeekAttempt, WeekDeal
from games.weekly import weeks


class Line(NamedTuple):
    member_id: int
    name: str
    attempts: list[WeekAttempt | None]  # by deal
    finished: int
    total: int
    rank: int | None = None


def standings(club: Club, deals: list[WeekDeal], is_open: bool) -> list[Line]:
    """By deals finished and then by points, since under some rules a game loses points."""
    made = {(a.member_id, a.deal_id): a for a in WeekAttempt.objects.filter(deal__in=deals)}
    shown = Q(pk__in={member for member, _deal in made})
    members = club.members.filter(shown | Q(status=Member.Status.IN) if is_open else shown)
    lines = []
    for pk, name in (
        members.exclude(status=Member.Status.REMOVED).order_by("pk").values_list("pk", "name")
    ):
        attempts = [made.get((pk, deal.pk)) for deal in deals]
        points = [each.points or 0 for each in attempts if each and each.place]
        lines.append(Line(pk, name or _("Former member"), attempts, len(points), sum(points)))
    lines.sort(key=lambda line: (-line.finished, -line.total))
    figures = [(line.finished, line.total) for line in lines]
    return [
        line._replace(rank=figures.index(mine) + 1) if line.finished else line
        for line, mine in zip(lines, figures, strict=True)
    ]


def last_winners(club: Club) -> list[str]:
    deals = weeks.deals_of(club, weeks.this_week() - weeks.WEEK)
    lines = standings(club, deals, is_open=False) if deals else []
    return [line.name for line in lines if line.rank == 1]
