"""A review beside its replay: the summary, and the verdict on the position in view."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.template.defaultfilters import floatformat
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import words
from games.board.fragments import render
from games.board.hand import Note
from games.coach.coach_words import MARK_NAMES, Naming, move_name, reason_for, written
from games.coach.graph import graph
from games.words.scoring_words import scoring_words
from rules_engine import JOKER, Card, Move, View, scoring
from rules_engine.reasons import explain
from rules_engine.review import Mark, Review, Verdict


@dataclass(frozen=True)
class Remark:
    """A verdict, with the view that it was reached on."""

    verdict: Verdict
    view: View

    @property
    def kind(self) -> str:
        if self.verdict.mark:
            return self.verdict.mark.value
        return "best" if self.verdict.played == self.verdict.best else "good"

    @property
    def sign(self) -> str:
        return self.verdict.mark.sign if self.verdict.mark else "★" if self.kind == "best" else "✓"

    @property
    def label(self) -> str:
        if self.verdict.mark:
            return str(MARK_NAMES[self.verdict.mark])
        return _("Best move") if self.kind == "best" else _("Good move")

    @cached_property
    def shown(self) -> tuple[str, str]:
        return self._sentences(written)

    @cached_property
    def said(self) -> str:
        return " ".join(self._sentences(words.spoken))

    def _sentences(self, name: Naming) -> tuple[str, str]:
        """The judgement, and what speaks for the move to learn from."""
        verdict = self.verdict
        judgement = {
            "best": _("{move} was the best move."),
            "good": _("{move} was a good move."),
            "inaccuracy": _("{move} was an inaccuracy (−{loss})."),
            "mistake": _("{move} was a mistake (−{loss})."),
            "blunder": _("{move} was a blunder (−{loss})."),
        }[self.kind].format(move=move_name(verdict.played, name), loss=_points(verdict.loss))
        if len(set(map(_points, verdict.points.values()))) == 1:
            judgement = _("Every move was worth the same here.")
        model = verdict.best if verdict.mark else verdict.played
        reason = reason_for(model, explain(self.view, model), name)
        return judgement, _("Better: {reason}").format(reason=reason) if verdict.mark else reason

    def better_spots(self) -> list[Card]:
        best = self.verdict.best
        return list(filter(None, (best.joker_spot, best.card))) if self.verdict.mark else []

    def card_notes(self) -> dict[Card | None, Note]:
        """Expected points to pin on each playable card. The joker shows those of its best move."""
        verdict, notes = self.verdict, dict[Card | None, Note]()
        for move, points in verdict.points.items():
            card = JOKER if move.joker_spot else move.card
            kind = self._kind_of(move)
            # A pass has no card, so it gets a note only when it was the error or the best move.
            if card or (kind and verdict.mark):
                notes.setdefault(card, Note(self._shown(points), kind))
        return notes

    def options(self) -> list[dict[str, Any]]:
        span = scoring.stakes(self.view.rules, self.view.players)
        # A score that has no floor is drawn against the best move.
        by_place = scoring.of(self.view.rules).is_by_place
        least = 0 if by_place else max(self.verdict.points.values()) - span
        return [
            {
                "shown": move_name(move),
                "said": move_name(move, words.spoken),
                "points": self._shown(points),
                "share": f"{100 * max(0, points - least) / span:.1f}",
                "kind": self._kind_of(move),
                "played": move == self.verdict.played,
            }
            for move, points in self.verdict.points.items()
        ]

    @property
    def are_penalties(self) -> bool:
        return scoring_words(self.view.rules).way < 0

    def _shown(self, points: float) -> str:
        return _points(scoring_words(self.view.rules).way * points)

    def _kind_of(self, move: Move) -> str:
        if move == self.verdict.played:
            return self.kind
        return "best" if move == self.verdict.best else ""


def summary_html(
    review: Review, remarks: list[Remark], scored: int, last: int, sight: str, way: int = 1
) -> SafeString:
    """With `way` -1 the figures are penalty points."""
    # Rounded first, so that the figures add up as shown.
    worth, lost = round(review.worth, 2), round(review.given_away, 2)
    counts = {mark: review.count(mark) for mark in Mark}
    names = {
        Mark.INACCURACY: ngettext("inaccuracy", "inaccuracies", counts[Mark.INACCURACY]),
        Mark.MISTAKE: ngettext("mistake", "mistakes", counts[Mark.MISTAKE]),
        Mark.BLUNDER: ngettext("blunder", "blunders", counts[Mark.BLUNDER]),
    }
    context = {
        "accuracy": review.accuracy,
        "marks": [(mark, counts[mark], names[mark]) for mark in Mark],
        "worth": _points(way * worth),
        "lost": _signed(way * -lost),
        "luck": _signed(way * (scored - worth + lost)),
        "scored": way * scored,
        "graph": graph(review, scored, last, way),
        "errors": [remark for remark in remarks if remark.verdict.mark],
        "sight": sight,
    }
    return render("coach/summary.html", context)


def _points(value: float) -> str:
    return floatformat(value, 2)


def _signed(value: float) -> str:
    sign = "" if abs(value) < 0.005 else "+" if value > 0 else "−"
    return sign + _points(abs(value))
