"""Hard's move, with a reason, for someone who plays only the computer or has the host's leave."""

from django.db.models import F
from django.utils.translation import gettext as _

from games import words
from games.coach.advice import Advice
from games.coach.stuck_words import StuckAdvice
from games.models import Result
from games.tables import actions
from games.tables.refusals import NotAllowed, NotPossible, TooSoon
from games.tables.snapshot import Sitter, Snapshot
from rules_engine import View
from rules_engine.ai import choose_move, is_warming_up, kernel_plays
from rules_engine.ai.analysis import evaluate, rng_for
from rules_engine.review import SECOND_EFFORT, STUCK_EFFORT

EFFORT = 0.25  # for finding a worse move to compare Hard's with


def is_contest(table: Snapshot) -> bool:
    is_strict = table.kind.in_record and not table.kind.hints
    return is_strict or bool(table.deal and table.deal.rated)


def are_offered(table: Snapshot, seat: Sitter | None = None) -> bool:
    is_allowed = len(table.people) == 1 or bool(seat and seat.may_hint and not table.rated)
    return is_allowed and table.kind.hints and not is_contest(table)


def grant(table: Snapshot, identity: str | None, version: str) -> View:
    """Note a hint in this person's record, and return the view to advise on."""
    seat = table.mover_at(identity) or actions.seated(table, identity)
    if is_contest(table):
        raise NotAllowed(_("There are no hints in this game."))
    if not are_offered(table, seat):
        raise NotAllowed(_("With other people at the table, only the host can allow hints."))
    if table.deal is None or not table.is_playing:
        raise NotPossible(_("No game is being played here just now."))
    if seat != table.to_move:
        raise NotPossible(_("It is not your turn."))
    if version != str(table.version):
        raise NotPossible(_("The table had already moved on. Ask again."))
    if is_warming_up():
        raise TooSoon(str(words.WARMING_UP), 2)
    number = len(table.deal.made_by) + 1
    # Asking twice in a turn gives the same hint, and counts once.
    Result.objects.filter(
        game_id=table.deal.id, position=seat.position, last_hint__lt=number
    ).update(hints=F("hints") + 1, last_hint=number)
    return table.deal.game.view(seat.position)


def advise(view: View) -> Advice | StuckAdvice:
    if not kernel_plays(view.rules):
        # As hard a look as a review's, which would otherwise mark some hints down.
        effort = STUCK_EFFORT * SECOND_EFFORT
        return StuckAdvice(view, evaluate(view, rng_for(view, "hint"), effort).best)
    move = choose_move(view, "hard", rng_for(view, "hint"))
    if len(view.legal_moves()) == 1:
        return Advice(view, move, {})
    return Advice(view, move, evaluate(view, rng_for(view, "advice"), EFFORT).points)
