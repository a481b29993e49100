"""Reviews: asked for once, worked out in the background, and kept.

Each verdict is stored as it is reached, and a worker holds a review only by a short lease. So
after a restart, or in another process, the next look at it carries on where it stopped.
"""

import logging
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from functools import partial

from django import db
from django.db import IntegrityError, transaction
from django.db.models import F, Q
from django.dispatch import Signal
from django.utils import timezone

import rules_engine
from games.capacity.fair_pool import NOBODY, Visitor
from games.coach.review_queue import ReviewQueue
from games.models import Review
from games.replays.finding import Replay, find
from rules_engine import review as engine

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=8)  # renewed at every turn

finished = Signal()  # inside the last write, with `row` and `findings`

_queue = ReviewQueue()


def ask_for(replay: Replay, seat: int) -> None:
    """Begin this seat's review, unless there is one."""
    Review.objects.filter(seat=seat, format__lt=engine.FORMAT, **replay.source).delete()
    turns = sum(turn.seat == seat for turn in replay.game.history)
    # Fails only if the game has just been deleted.
    with suppress(IntegrityError):
        Review.objects.get_or_create(
            defaults={"format": engine.FORMAT, "turns": turns}, seat=seat, **replay.source
        )


def look_up(replay: Replay, seat: int, visitor: Visitor = NOBODY) -> Review | None:
    """The review as far as it has got. If nobody is working on it, this process will."""
    rows = Review.objects.filter(seat=seat, format=engine.FORMAT, **replay.source)
    row = rows.first()
    if row and (not row.is_ready or _unexplained(row)) and rows.filter(unleased()).exists():
        next_turn = partial(next, _steps(row.pk, replay.game), False)
        transaction.on_commit(partial(_queue.add, row.pk, next_turn, visitor))
    return row


def see_to(replay_key: str, seat: int, visitor: Visitor) -> Review | None:
    """Begin a review unasked, resume it after a restart, or try again if it failed."""
    if replay := find(replay_key):
        ask_for(replay, seat)
        return look_up(replay, seat, visitor)
    return None


def waiting() -> int:
    """How many reviews this process has in hand."""
    return len(_queue)


def ahead_of(row: Review) -> int:
    """How many reviews this one waits for. None do if a worker has it, here or elsewhere."""
    return 0 if row.is_ready or row.leased_until > timezone.now() else _queue.ahead_of(row.pk)


def findings(row: Review, game: rules_engine.Game) -> engine.Review:
    return engine.Review.of(game, tuple(map(engine.Verdict.from_dict, row.verdicts)))


def unleased() -> Q:
    """A lease that runs too far ahead was taken before the clock was set back."""
    now = timezone.now()
    return ~Q(leased_until__gt=now, leased_until__lte=now + 2 * LEASE)


def _steps(review_id: int, game: rules_engine.Game) -> Iterator[bool]:
    """Yields after each move, so that a very long review can make way for others."""
    rows = Review.objects.filter(pk=review_id)
    try:
        if rows.filter(unleased()).update(leased_until=timezone.now() + LEASE):
            for row in rows:
                yield from _judge_the_rest(row, game)
                yield from _explain_the_rest(row, game)
    except db.Error as error:
        logger.warning("Review %s stopped, and the next look resumes it: %s", review_id, error)
    except Exception:
        logger.exception("Review %s failed", review_id)
        # So that its page says so, and does not wait for ever.
        rows.filter(judged__lt=F("turns")).delete()


def _judge_the_rest(row: Review, game: rules_engine.Game) -> Iterator[bool]:
    for view, move in engine.turns(game, row.seat)[row.judged :]:
        unchanged = Review.objects.filter(pk=row.pk, judged=row.judged)
        row.verdicts.append(engine.judge(view, move, care=engine.care_for(game)).as_dict())
        row.judged += 1
        found = findings(row, game) if row.is_ready else None
        with transaction.atomic():
            if not unchanged.update(
                verdicts=row.verdicts,
                judged=row.judged,
                accuracy=found and found.accuracy,
                leased_until=timezone.now() + LEASE,
            ):
                return  # deleted, or overtaken by a worker that found the lease run out
            if found:
                finished.send(Review, row=row, findings=found)
        yield True


def _unexplained(row: Review) -> list[int]:
    """The indexes of errors that were stored without a look at their consequences."""
    return [
        index
        for index, stored in enumerate(row.verdicts)
        if stored["mark"] and engine.Verdict.from_dict(stored).awaits_explaining
    ]


def _explain_the_rest(row: Review, game: rules_engine.Game) -> Iterator[bool]:
    if not row.is_ready or not (indexes := _unexplained(row)):
        return
    turns = engine.turns(game, row.seat)
    for index in indexes:
        verdict = engine.Verdict.from_dict(row.verdicts[index])
        row.verdicts[index] = engine.explained(turns[index][0], verdict).as_dict()
        rows = Review.objects.filter(pk=row.pk)
        if not rows.update(verdicts=row.verdicts, leased_until=timezone.now() + LEASE):
            return
        yield True
