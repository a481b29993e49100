"""The next puzzle, and each puzzle's own page."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.faces import CPU_FACES
from accounts.identity import identity_of, player_of
from games.board.seats import Person
from games.coach.contrast_words import TIPS
from games.coach.questions import Question
from games.coach.second_try import errors_around, question_at
from games.live.replies import Request
from games.puzzles import blunders, ladder
from games.replays.access import visible_replay
from games.words.rule_words import rules_name
from rules_engine import View
from rules_engine.contrast import Theme


@never_cache
@require_safe
def next_puzzle(request: HttpRequest) -> HttpResponse:
    identity, theme = identity_of(request), _theme(request)
    if theme is None and request.GET.get("theme"):
        messages.info(
            request, _("There are no puzzles on that theme, so these are from all themes.")
        )
    if theme is None and (blunder := blunders.due(identity).first()):
        return redirect("own-puzzle", blunder.pk)
    key = ladder.next_for(identity, theme).key
    return redirect(reverse("puzzle", args=[key], query=_query(theme)))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def puzzle(request: Request, key: str) -> HttpResponse:
    if (found := ladder.by_key().get(key)) is None:
        raise Http404

    def tried(was_right: bool | None) -> dict[str, Any]:
        if was_right is not None:
            ladder.count_try(player_of(request), found, was_right)
        return _context(request) | {"is_puzzle": True}

    view = found.view
    prompt = _("Find the best move. Rules: {rules}.").format(rules=rules_name(view.rules))
    question = Question(view, found.verdict, _people(view), prompt, "puzzles/puzzle.html")
    return question.respond(request, tried)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def own_puzzle(request: Request, pk: int) -> HttpResponse:
    blunder = get_object_or_404(blunders.of(identity_of(request)), pk=pk)

    def tried(was_right: bool | None) -> dict[str, Any]:
        if was_right is not None:
            blunders.count_try(blunder, was_right)
        return _context(request)

    replay = visible_replay(request, blunder.result.game.replay_key)
    verdict = next(v for v in errors_around(replay, blunder.number) if v.number == blunder.number)
    prompt = _("This is from one of your own games. Find the best move.")
    return question_at(request, replay, verdict, prompt, "puzzles/puzzle.html").respond(
        request, tried
    )


def _context(request: HttpRequest) -> dict[str, Any]:
    theme = _theme(request)
    return {
        "standing": ladder.standing_of(identity_of(request)),
        "theme": theme,
        "tips": [TIPS[each] for each in ladder.themes()],
        "next_url": reverse("puzzles", query=_query(theme)),
    }


def _theme(request: HttpRequest) -> Theme | None:
    return next((t for t in ladder.themes() if t.value == request.GET.get("theme")), None)


def _query(theme: Theme | None) -> dict[str, str]:
    return {"theme": theme.value} if theme else {}


def _people(view: View) -> list[Person]:
    """The rivals have no level, since a puzzle holds however they play."""
    after_me = [(seat - view.turn) % view.players for seat in range(view.players)]
    return [
        Person(f"CPU{n}", seat, chosen_face=CPU_FACES[n - 1])
        if n
        else Person(_("Guest"), seat, is_you=True)
        for seat, n in enumerate(after_me)
    ]
