"""A position in which to find a better move, with the answer hidden until it is found."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games import words
from games.board.hand import hand_html
from games.board.layout import layout_html
from games.board.log import log_html
from games.board.rules import rules_html
from games.board.seats import Person, purse, seats_html
from games.coach.remarks import Remark
from games.live.presenter import script_words
from games.live.replies import Request
from rules_engine import MalformedMove, Move, View
from rules_engine.review import Verdict

GIVE_UP = "answer"  # in place of a move


@dataclass(frozen=True)
class Question:
    view: View
    verdict: Verdict  # on a wrong move
    people: Sequence[Person]
    prompt: str
    template: str  # extends coach/question.html

    def respond(
        self, request: Request, context: Callable[[bool | None], dict[str, Any]]
    ) -> HttpResponse:
        """`context` gives the template's own, and is told whether a try was right, or None."""
        text, status = request.POST.get("move"), 200
        move = _legal(self.view, text or "")
        if text == GIVE_UP or move in self.verdict.right:
            state = self._answered(move)
        elif move:
            state = self._asking(move)
        else:
            state = self._asking(None)
            if request.method == "POST":
                state["prompt"], status = _("That is not a move. Choose a card, or pass."), 400
        was_right = move in self.verdict.right if move or text == GIVE_UP else None
        view = self.view
        state |= context(was_right) | {
            "base": "coach/question_only.html" if request.htmx else "coach/question_page.html",
            "rules": view.rules,
            "players": view.players,
            "seats": seats_html(view, self.people),
            "log": log_html(view, self.people, (), 0),
            "rules_in_force": rules_html(view.rules),
            "script_words": script_words(),
        }
        return render(request, self.template, state, status=status)

    def _asking(self, wrong: Move | None) -> dict[str, Any]:
        view, why = self.view, wrong and self._remark(self.verdict).compare(wrong)
        return {
            "prompt": _("{reason} Try again.").format(reason=why.against()) if why else self.prompt,
            "is_wrong": bool(why),
            "layout": layout_html(view, shades=why.shades(of_better=False) if why else {}),
            "hand": hand_html(view),
            "why_no_pass": words.why_no_pass(view),
            "purse": purse(view.seats[view.turn], view.rules, 0),
        }

    def _answered(self, found: Move | None) -> dict[str, Any]:
        right = tuple(sorted(self.verdict.right, key=lambda move: move != found))
        remark = self._remark(replace(self.verdict, as_good=right))
        better, shades = remark.better_spots(), remark.shades()
        return {
            "remark": remark,
            "found": found is not None,
            "layout": layout_html(self.view, interactive=False, better=better, shades=shades),
        }

    def _remark(self, verdict: Verdict) -> Remark:
        return Remark(verdict, self.view, [person.name for person in self.people])


def _legal(view: View, text: str) -> Move | None:
    try:
        move = Move.parse(text)
    except MalformedMove:
        return None
    return move if move in view.legal_moves() else None
