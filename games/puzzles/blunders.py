"""Your own blunders come back after a day, and after a week."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.models import Blunder, Move, Result, Review
from rules_engine import Rules
from rules_engine import review as engine
from rules_engine.ai import kernel_plays

DAY, WEEK = timedelta(days=1), timedelta(weeks=1)


def keep(row: Review, findings: engine.Review, **kwargs: object) -> None:
    """Not those that the computer made for someone who was away, nor any in covering or giving."""
    result = Result.objects.filter(game=row.game_id, position=row.seat).exclude(player=None).first()
    numbers = [error.number for error in findings.errors if error.mark is engine.Mark.BLUNDER]
    if result and kernel_plays(Rules(**result.game.rules)):
        own = Move.objects.filter(game=row.game_id, number__in=numbers, by=Move.By.PERSON)
        due = timezone.now() + DAY
        Blunder.objects.bulk_create(
            (Blunder(result=result, number=move.number, due_at=due) for move in own),
            ignore_conflicts=True,
        )


def of(identity: str | None) -> QuerySet[Blunder]:
    return Blunder.objects.filter(result__player__identity=identity or "")


def due(identity: str | None) -> QuerySet[Blunder]:
    reviewed = Review.objects.filter(
        game=OuterRef("result__game"), seat=OuterRef("result__position"), format=engine.FORMAT
    )
    return of(identity).filter(Exists(reviewed), due_at__lte=timezone.now()).order_by("due_at")


def count_try(blunder: Blunder, solved: bool) -> None:
    """Only the first try of each return counts."""
    now = timezone.now()
    again = None if blunder.solved else max(blunder.found_at + WEEK, now + DAY)
    still_due = Blunder.objects.filter(pk=blunder.pk, due_at__lte=now)
    still_due.update(due_at=again, solved=[*blunder.solved, solved])
