"""Can you find it?: a reviewed game's errors as questions, one after another."""

from itertools import takewhile
from typing import Any

from django.http import Http404, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.identity import identity_of
from accounts.private import private_form
from games.coach import reviews
from games.coach.questions import Question
from games.live.replies import Request
from games.replays.access import visible_replay, warning_before
from games.replays.finding import Replay
from games.replays.presenter import people_of
from games.words import move_name, move_phrase
from rules_engine.ai import kernel_plays
from rules_engine.review import Verdict


@private_form
def find(request: Request, key: str, number: int) -> HttpResponse:
    replay = visible_replay(request, key)
    if request.method != "POST" and (warning := warning_before(request, replay)):
        return warning
    errors = errors_around(replay, number)
    numbers = [error.number for error in errors]
    index = numbers.index(number)
    verdict, seat = errors[index], replay.game.history[number - 1].seat
    # The result leads to the turning point, so the questions go round from there.
    start = request.GET.get("from", str(number))
    others = list(takewhile(lambda n: str(n) != start, numbers[index + 1 :] + numbers[:index]))
    context: dict[str, Any] = {
        "place": len(errors) - len(others),
        "errors": len(errors),
        "replay_url": reverse("replay", args=[key], query={"move": number, "seat": seat}),
        "next_url": others and reverse("replay-find", args=[key, others[0]], query={"from": start}),
    }
    if verdict.played.is_play or verdict.played.is_pass:
        prompt = _("In the game, {move} was played here. Find a better move.")
    else:
        prompt = _("In the game, the choice here was {move}. Find a better move.")
    named = move_name if verdict.played.is_pass else move_phrase
    prompt = prompt.format(move=named(verdict.played))
    question = question_at(request, replay, verdict, prompt, "coach/find.html")
    return question.respond(request, lambda was_right: context)


def errors_around(replay: Replay, number: int) -> list[Verdict]:
    """All the errors of the seat that made this move, which must be one of them."""
    if not 0 < number <= replay.last_move:
        raise Http404
    row = reviews.look_up(replay, replay.game.history[number - 1].seat)
    errors = reviews.findings(row, replay.game).errors if row and row.is_ready else []
    if all(error.number != number for error in errors):
        raise Http404
    return errors


def question_at(
    request: Request, replay: Replay, verdict: Verdict, prompt: str, template: str
) -> Question:
    position = replay.positions[verdict.number - 1]
    people = people_of(replay, replay.seat_called_you(identity_of(request)))
    whose = reverse("replay-whose", args=[replay.key, verdict.number - 1, position.turn])
    view = position.view(position.turn)
    show = reverse("replay-show", args=[replay.key, verdict.number])
    if not kernel_plays(view.rules):
        show = whose = ""
    return Question(view, verdict, people, prompt, template, show, whose, was_played=True)
