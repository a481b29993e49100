"""How puzzles hear of reviews, and of accounts."""

from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.identity import identity_for
from accounts.models import Owner
from games.coach import reviews
from games.models import Blunder, PuzzleTry
from games.puzzles import blunders, ladder


@receiver(signals.data_requested)
def history(user: Owner, **kwargs: object) -> dict[str, Any]:
    tries = PuzzleTry.objects.filter(player__identity=identity_for(user)).order_by("made_at", "pk")
    own = Blunder.objects.filter(result__player__identity=identity_for(user)).order_by("pk")
    columns = "result__game__match", "result__game__number", "number", "due_at", "solved"
    names = "match", "game", "move", "due_at", "solved"
    return {
        "puzzles": list(tries.values("puzzle", "solved", "solved_later", "mu", "sigma", "made_at")),
        "own_puzzles": [dict(zip(names, row, strict=True)) for row in own.values_list(*columns)],
    }


@signals.on_deletion
def forget_blunders(instance: Owner, **kwargs: object) -> None:
    """A game with friends outlives the account, and would keep them."""
    Blunder.objects.filter(result__player__identity=identity_for(instance)).delete()


reviews.finished.connect(blunders.keep)
signals.guest_claimed.connect(ladder.hand_over)
