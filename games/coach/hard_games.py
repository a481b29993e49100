"""A replay's deal with Hard in one seat: asked for once, played in the background, and kept.

As with a review, the moves are stored as they come and a worker has only a short lease. So after
a restart, or in another process, the next look carries on where it stopped.
"""

import logging
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from django import db
from django.db import IntegrityError, transaction
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.capacity.fair_pool import NOBODY, Visitor
from games.coach.practice import RIVAL_LEVEL
from games.coach.review_queue import ReviewQueue
from games.coach.reviews import LEASE, unleased
from games.live.runner import decide
from games.models import HardGame, Upload
from games.replays import finding
from games.replays.finding import Replay
from rules_engine import Game, Move, Record

logger = logging.getLogger(__name__)

# Not the reviews' own, since a promotion or a daily result may be waiting for one of those.
_queue = ReviewQueue("hard-game")


class Original(NamedTuple):
    """The real game behind one of Hard's."""

    replay: Replay
    seat: int


def ask_for(replay: Replay, seat: int) -> None:
    """Begin Hard's game in this seat, unless there is one."""
    # Fails only if the game has just been deleted.
    with suppress(IntegrityError):
        HardGame.objects.get_or_create(seat=seat, **replay.source)


def look_up(replay: Replay, seat: int, visitor: Visitor = NOBODY) -> HardGame | None:
    """The game as far as it has got. If nobody is playing it, this process will."""
    row = HardGame.objects.filter(seat=seat, **replay.source).select_related("record").first()
    if row and HardGame.objects.filter(unleased(), pk=row.pk, record=None).exists():
        next_round = partial(next, _rounds(row.pk, replay), False)
        transaction.on_commit(partial(_queue.add, row.pk, next_round, visitor))
    return row


def ahead_of(row: HardGame) -> int:
    """How many games this one waits for. None do if a worker has it, here or elsewhere."""
    return 0 if row.leased_until > timezone.now() else _queue.ahead_of(row.pk)


def position(row: HardGame, replay: Replay) -> Game:
    return replay.game.as_dealt().play_all(row.moves.split())


def original_of(replay: Replay) -> Original | None:
    """None unless Hard played this replay, and it is known in which game's place."""
    if not (replay.upload_id and replay.is_practice):
        return None
    rows = HardGame.objects.filter(record=replay.upload_id)
    for key, seat in rows.values_list(Coalesce("game__replay_key", "upload__replay_key"), "seat"):
        if real := finding.find(key):
            return Original(real, seat)
    return None


def erase_record(instance: HardGame, **kwargs: object) -> None:
    """It holds the real game's cards, so it goes when that does."""
    Upload.objects.filter(pk=instance.record_id or 0).delete()


def _rounds(pk: int, replay: Replay) -> Iterator[bool]:
    """Yields after each round, so that a very long game can make way for others."""
    rows = HardGame.objects.filter(pk=pk, record=None)
    try:
        if rows.filter(unleased()).update(leased_until=timezone.now() + LEASE):
            for row in rows:
                yield from _play_the_rest(row, replay)
    except db.Error as error:
        logger.warning("Hard's game %s stopped, and the next look resumes it: %s", pk, error)
    except Exception:
        logger.exception("Hard's game %s failed", pk)
        rows.delete()  # so that its page says so, and does not wait for ever


def _play_the_rest(row: HardGame, replay: Replay) -> Iterator[bool]:
    game = position(row, replay)
    while not game.is_over:
        unchanged = HardGame.objects.filter(pk=row.pk, moves=row.moves)
        for _turn in range(game.players):
            if not game.is_over:
                game = game.play(_next_move(game, replay, row.seat))
        row.moves = " ".join(map(str, game.moves))
        with transaction.atomic():
            if not unchanged.update(moves=row.moves, leased_until=timezone.now() + LEASE):
                return  # deleted, or overtaken by a worker that found the lease run out
            if game.is_over:
                key = finding.store(Record(game, _names(game, row.seat)), is_by_hard=True)
                HardGame.objects.filter(pk=row.pk).update(record=Upload.objects.get(replay_key=key))
        yield True


def _next_move(game: Game, replay: Replay, seat: int) -> Move:
    """The others play as they did until Hard does something else."""
    real, made = replay.game.moves, len(game.moves)
    if game.turn != seat and game.moves == real[:made]:
        return real[made]
    level = "hard" if game.turn == seat else replay.participants[game.turn].level or RIVAL_LEVEL
    return decide(game.view(game.turn), level, replay.key)


def _names(game: Game, seat: int) -> tuple[str, ...]:
    """Nobody's own, since nobody made these moves."""
    names = [f"CPU{n}" for n in range(1, game.players)]
    names.insert(seat, finding.HARD)
    return tuple(names)
