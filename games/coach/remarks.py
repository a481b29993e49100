"""A review beside its replay: the summary, and the verdict on the position in view."""

from collections.abc import Mapping, Sequence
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
from games.coach import standouts
from games.coach.advice import Advice
from games.coach.coach_words import MARK_NAMES
from games.coach.contrast_words import Explanation
from games.coach.graph import graph
from games.coach.stuck_words import StuckAdvice, StuckExplanation, subject
from games.words import Naming, move_name, written
from games.words.scoring_words import scoring_words
from rules_engine import JOKER, Card, Game, Move, Rules, View
from rules_engine.ai import kernel_plays
from rules_engine.ai.analysis import Odds, points_of
from rules_engine.consequences import with_its_theme
from rules_engine.contrast import contrast
from rules_engine.review import Mark, Review, Verdict

TELLING = 0.02  # a difference in the odds that shows what a move cost


@dataclass(frozen=True)
class Remark:
    """A verdict, with the view that it was reached on."""

    verdict: Verdict
    view: View
    names: Sequence[str] = ()  # by seat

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

    @cached_property
    def explanation(self) -> Explanation | StuckExplanation:
        """Of an error."""
        return self.compare(self.verdict.played)

    def compare(self, worse: Move) -> Explanation | StuckExplanation:
        right, comes = self.verdict.right, self.verdict.consequence
        if not kernel_plays(self.view.rules):
            return StuckExplanation(self.view, worse, right, self.verdict.points)
        found = contrast(self.view, worse, right)
        if comes and comes.moves[1] == worse and comes.is_worth_telling(self.view):
            found = with_its_theme(self.view, found, comes)
        return Explanation(self.view, worse, right[0], found, self.names, self.verdict)

    @property
    def can_be_shown(self) -> bool:
        """By Show me."""
        return kernel_plays(self.view.rules)

    @cached_property
    def _advice(self) -> Advice | StuckAdvice:
        if not kernel_plays(self.view.rules):
            return StuckAdvice(self.view, self.verdict.played)
        return Advice(self.view, self.verdict.played, self.verdict.points)

    def _sentences(self, name: Naming) -> tuple[str, str]:
        """The judgement, and the reason for it."""
        verdict = self.verdict
        judgement = {
            "best": _("{move} was the best move."),
            "good": _("{move} was a good move."),
            "inaccuracy": _("{move} was an inaccuracy."),
            "mistake": _("{move} was a mistake."),
            "blunder": _("{move} was a blunder."),
        }[self.kind].format(move=subject(verdict.played, name))
        if len(set(map(_points, verdict.points.values()))) == 1:
            return _("Every move was worth the same here."), ""
        reason = self.explanation.in_full if verdict.mark else self._advice.text
        return judgement, reason(name)

    def shades(self) -> dict[Card, str]:
        return (self.explanation if self.verdict.mark else self._advice).shades()

    def better_spots(self) -> list[Card]:
        right = self.verdict.right if self.verdict.mark else ()
        plays = (move for move in right if move.is_play)
        return [card for move in plays for card in (move.joker_spot, move.card) if card]

    def card_notes(self) -> dict[Card | None, Note]:
        """A figure for each playable card, and for None, the pass. The joker's is its best."""
        notes = dict[Card | None, Note]()
        for option in self.options():
            move = option["move"]
            figure = option.get("win") or option["points"]
            notes.setdefault(JOKER if move.joker_spot else move.card, Note(figure, option["kind"]))
        return notes

    def options(self) -> list[dict[str, Any]]:
        odds = {
            move: {"win": _percent(win), "eliminated": _percent(eliminated)}
            for move, (win, eliminated) in self.odds.items()
        }
        return [
            {
                "move": move,
                "shown": move_name(move),
                "said": move_name(move, words.spoken),
                "points": self._shown(points),
                "kind": self._kind_of(move),
                "played": move == self.verdict.played,
                **odds.get(move, {}),
            }
            for move, points in self.verdict.points.items()
        ]

    def stakes(self) -> list[dict[str, Any]]:
        """The move played, and then two of the better ones."""
        options = {option["move"]: option for option in self.options()}
        return [options[move] for move in (self.verdict.played, *self.verdict.right[:2])]

    @property
    def odds(self) -> Mapping[Move, Odds]:
        """None where the lead decides, since the best move there often wins less."""
        return {} if self.are_leads else self.verdict.odds

    @property
    def can_eliminate(self) -> bool:
        rules = self.view.rules
        return bool(self.odds and (rules.passes or rules.passes_in_a_row))

    @property
    def needs_points(self) -> bool:
        """Whether the odds miss the loss, as when only a lower place or some chips are at stake."""
        odds, verdict = self.odds, self.verdict
        if not odds or not verdict.mark:
            return not odds
        best, played = odds[verdict.right[0]], odds[verdict.played]
        if played.win > best.win:
            return True  # or the odds would seem to favour the error
        return max(best.win - played.win, played.eliminated - best.eliminated) < TELLING

    @property
    def are_penalties(self) -> bool:
        return way_of(self.view.rules) < 0

    @property
    def are_leads(self) -> bool:
        return self.view.rules.stuck == "cover"

    def _shown(self, points: float) -> str:
        return _signed(points) if self.are_leads else _points(way_of(self.view.rules) * points)

    def _kind_of(self, move: Move) -> str:
        if move == self.verdict.played:
            return self.kind
        is_right = self.verdict.mark and move in self.verdict.right
        return "best" if is_right or move == self.verdict.best else ""


def way_of(rules: Rules) -> int:
    """-1 where a review's figures are penalty points. Covering is judged by the lead in pips."""
    return 1 if rules.stuck == "cover" else scoring_words(rules).way


def summary_html(
    game: Game, seat: int, review: Review, remarks: list[Remark], **links: object
) -> SafeString:
    scored, way = points_of(game, seat), way_of(game.rules)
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
        "scored": floatformat(way * scored, -2),
        "graph": graph(review, scored, len(game.history), way),
        "errors": [remark for remark in remarks if remark.verdict.mark],
        "remarks_on_it": standouts.all_of(game, review),
        "rules": game.rules,
    }
    return render("coach/summary.html", context | links)


def _points(value: float) -> str:
    return floatformat(value, 2)


def _percent(share: float) -> str:
    return f"{share:.0%}"


def _signed(value: float) -> str:
    sign = "" if abs(value) < 0.005 else "+" if value > 0 else "−"
    return sign + _points(abs(value))
