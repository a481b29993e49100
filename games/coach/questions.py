"""A position in which to find a better move, with the answer hidden until it is found."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from games import words
from games.board.hand import hand_html
from games.board.layout import layout_html
from games.board.log import log_html
from games.board.rules import rules_html
from games.board.seats import Person, purse, seats_html
from games.coach.reading_words import deduced
from games.coach.remarks import Remark
from games.coach.stuck_words import subject
from games.live.presenter import script_words
from games.live.replies import Request
from games.words import move_name
from rules_engine import MalformedMove, Move, MoveKind, View
from rules_engine.deduction import Deduction
from rules_engine.review import Verdict

GIVE_UP = "answer"  # in place of a move
ANSWERED = "answered"  # in the address that leads back from Show me, with the try's own fields
TRY_FIELDS = "move", "tried", "line"


@dataclass(frozen=True)
class Question:
    view: View
    verdict: Verdict  # on a wrong move
    people: Sequence[Person]
    prompt: str
    template: str  # extends coach/question.html
    show_url: str
    whose_url: str = ""  # for a tap on an empty spot, once it is answered
    was_played: bool = False  # the verdict's wrong move was the visitor's own
    deduction: Deduction | None = None
    is_sealed: bool = False  # a try would count, so no address may open its answer

    def try_in(self, request: Request) -> QueryDict:
        """The fields of a try: one that is being made, or one that is looked at again."""
        is_a_return = request.method != "POST" and ANSWERED in request.GET and not self.is_sealed
        return request.GET if is_a_return else request.POST

    def respond(
        self, request: Request, context: Callable[[bool | None], dict[str, Any]]
    ) -> HttpResponse:
        """`context` gives the template's own, and is told whether a try was right, or None."""
        fields = self.try_in(request)
        text, status = fields.get("move"), 200
        move = legal(self.view, text or "")
        if text == GIVE_UP or move in self.verdict.right:
            state = self.answered(move, legal(self.view, fields.get("tried", "")))
        elif move:
            state = self.asking(move)
        else:
            state = self.asking(None)
            if request.method == "POST":
                state["prompt"], status = _("That is not a move. Choose a card, or pass."), 400
        was_right = move in self.verdict.right if move or text == GIVE_UP else None
        return self.show(request, self.view, state | context(was_right), status)

    def show(
        self, request: Request, view: View, state: dict[str, Any], status: int = 200
    ) -> HttpResponse:
        if "compared" in state and self.show_url:
            state["show_url"] = self._show_url(request, state["compared"])
        state |= {
            "base": "coach/question_only.html" if request.htmx else "coach/question_page.html",
            "has_slipped": has_slipped(request) or state.get("tried"),
            "rules": view.rules,
            "players": view.players,
            "seats": seats_html(view, self.people),
            "log": log_html(view, self.people, (), 0),
            "rules_in_force": rules_html(view.rules),
            "script_words": script_words(),
        }
        return render(request, self.template, state, status=status)

    def asking(self, wrong: Move | None) -> dict[str, Any]:
        view, why = self.view, wrong and self._remark(self.verdict).compare(wrong)
        prompt = _("{reason} Try again.").format(reason=why.against()) if why else self.prompt
        points, played = self.verdict.points, self.verdict.played
        if wrong and self.was_played and points[wrong] - points[played] > self.verdict.loss / 2:
            text = _("{move} is far better than what was played, but not the best. Try again.")
            prompt, why = text.format(move=subject(wrong)), None
        # Cover, Give and Stop take the place of Pass.
        kind, why_not = view.legal_moves()[-1].kind, ""
        if kind is MoveKind.PLAY:
            kind = MoveKind.COVER if view.rules.stuck == "cover" else MoveKind.PASS
            why_not = words.objection(view, Move(kind=kind))
        return {
            "prompt": prompt,
            "tried": wrong,
            "is_wrong": bool(why),
            "layout": layout_html(view, shades=why.shades(of_better=False) if why else {}),
            "hand": hand_html(view),
            "why_not": why_not,
            "kind": kind,
            "name": move_name(Move(kind=kind)),
            "purse": purse(view.seats[view.turn], view.rules, 0),
        }

    def answered(self, found: Move | None, tried: Move | None) -> dict[str, Any]:
        """It speaks against a move only if that was tried, here or in the game."""
        right = tuple(sorted(self.verdict.right, key=lambda move: move != found))
        wrong = tried if tried and tried not in right else None
        remark = self._remark(
            replace(self.verdict, as_good=right, played=wrong or self.verdict.played)
        )
        better, shades, why = remark.better_spots(), remark.shades(), remark.explanation
        names = [person.name for person in self.people]
        said = [
            self.deduction and deduced(self.deduction, self.view, names),
            why.in_full() if wrong or self.was_played else why.in_favour(),
        ]
        return {
            "said": " ".join(filter(None, said)),
            "whose_url": self.whose_url,
            "remark": remark,
            "compared": {"better": right[0], "worse": remark.verdict.played},
            "stakes": self._stakes(right, wrong),
            "found": found is not None,
            "layout": layout_html(self.view, interactive=False, better=better, shades=shades),
        }

    def _show_url(self, request: Request, compared: dict[str, Any]) -> str:
        fields = self.try_in(request)
        again = request.GET.copy()
        for name in TRY_FIELDS:
            again.setlist(name, fields.getlist(name))
        again[ANSWERED] = "1"
        back = f"{request.path}?{again.urlencode()}"
        return f"{self.show_url}?{urlencode(compared | {'back': back})}"

    def _stakes(self, right: tuple[Move, ...], tried: Move | None) -> list[dict[str, Any]]:
        """The game's own move, the one tried here, and two right ones."""
        played = self.verdict.played
        rows = {
            row["move"]: row | {"played": self.was_played and row["played"]}
            for row in self._remark(replace(self.verdict, as_good=right)).options()
        }
        if tried and not rows[tried]["played"]:
            rows[tried]["tried"] = True
        wrong = (played, tried) if self.was_played else (tried or played,)
        return [rows[move] for move in dict.fromkeys((*wrong, *right[:2])) if move]

    def _remark(self, verdict: Verdict) -> Remark:
        return Remark(verdict, self.view, [person.name for person in self.people])


def has_slipped(request: Request) -> bool:
    """Whether a wrong move has been tried since the page was opened."""
    return "slipped" in request.POST


def legal(view: View, text: str) -> Move | None:
    try:
        move = Move.parse(text)
    except MalformedMove:
        return None
    return move if move in view.legal_moves() else None
