"""Show me: a typical line on the table, after the better move and then after the worse one."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from accounts.private import private_page
from games import words
from games.board.layout import layout_html, spot_words
from games.board.open_hands import open_hands_html
from games.board.seats import Person
from games.coach.line_steps import Step, Telling
from games.coach.questions import legal
from games.coach.second_try import errors_around
from games.replays.access import visible_replay, warning_before
from games.replays.presenter import people_of
from rules_engine import Move, View
from rules_engine.ai import is_warming_up, kernel_plays
from rules_engine.consequences import Consequence, consequence
from rules_engine.lines import Line, typical_line
from rules_engine.review import Verdict


@private_page
def in_a_replay(request: HttpRequest, key: str, number: int) -> HttpResponse:
    replay = visible_replay(request, key)
    if warning := warning_before(request, replay):
        return warning
    verdict = next(error for error in errors_around(replay, number) if error.number == number)
    position = replay.positions[number - 1]
    seat = position.turn
    back = reverse("replay", args=[key], query={"move": number, "seat": seat})
    return guessed(request, position.view(seat), verdict, people_of(replay, seat), back)


def guessed(
    request: HttpRequest, view: View, verdict: Verdict, people: Sequence[Person], back: str
) -> HttpResponse:
    if not kernel_plays(view.rules):
        return _page(request, back, {"apology": _("Show me is not available under these rules.")})
    better, worse = moves_asked_for(request, view, verdict)
    if is_warming_up():
        response = _page(request, back, {"apology": words.WARMING_UP})
        response["Refresh"] = "5"
        return response
    is_stored = verdict.consequence and verdict.consequence.moves == (better, worse)
    line, found = _line(view, better, worse, verdict.consequence if is_stored else None)
    if line is None:
        return _page(request, back, {})
    return show(request, Telling(line, found, people, is_guess=True), back)


def moves_asked_for(request: HttpRequest, view: View, verdict: Verdict) -> tuple[Move, Move]:
    """A right move and a wrong one: the verdict's own, unless the address names others."""
    better = legal(view, request.GET.get("better", str(verdict.right[0])))
    worse = legal(view, request.GET.get("worse", str(verdict.played)))
    if not (better and worse) or better not in verdict.right or worse in verdict.right:
        raise Http404
    return better, worse


def show(request: HttpRequest, telling: Telling, back: str) -> HttpResponse:
    """Every step is in the page, so that stepping never waits for the network."""
    steps = telling.steps()
    asked = {str(n): n for n in range(len(steps))}.get(request.GET.get("step", ""), 0)
    frames = [_frame(telling, steps, number) for number in range(len(steps))]
    context = {
        "frames": frames,
        "frame": frames[asked],
        "players": telling.line.start.players,
        "is_guess": telling.is_guess,
        "worse_from": sum(step.is_better for step in steps),
        "kept": {name: value for name, value in request.GET.items() if name != "step"},
        "script_words": spot_words(),
    }
    return _page(request, back, context)


@lru_cache(64)
def _line(
    view: View, better: Move, worse: Move, found: Consequence | None
) -> tuple[Line | None, Consequence | None]:
    found = found or consequence(view, better, worse)
    if found and (line := typical_line(view, better, worse, found)):
        return line, found
    return typical_line(view, better, worse, None), None


def _frame(telling: Telling, steps: Sequence[Step], number: int) -> dict[str, Any]:
    step, me, marks = steps[number], telling.me, telling.marks
    views = [step.game.view(seat) for seat in range(step.game.players)]
    return {
        "number": number,
        "step": step,
        "layout": layout_html(views[me], interactive=False, shades=marks),
        "hands": open_hands_html(views, telling.people, me, step.chosen, marks),
    }


def _page(request: HttpRequest, back: str, context: dict[str, Any]) -> HttpResponse:
    asked = request.GET.get("back", "")
    if asked.startswith("/") and url_has_allowed_host_and_scheme(asked, allowed_hosts=None):
        back = asked
    return render(request, "coach/show_me.html", context | {"back": back})
