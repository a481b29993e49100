"""What speaks for a good move, in a hint or a review."""

from collections.abc import Mapping
from functools import cached_property

from games.coach.coach_words import reason_for
from games.coach.contrast_words import Explanation
from games.words import Naming, written
from rules_engine import Card, Move, View
from rules_engine.contrast import Fact
from rules_engine.reasons import explain
from rules_engine.review import case_for


class Advice:
    def __init__(self, view: View, move: Move, points: Mapping[Move, float]) -> None:
        self.view, self.move, self.points = view, move, points

    def text(self, name: Naming = written) -> str:
        if self._explanation:
            return self._explanation.in_favour(name)
        return reason_for(self.move, explain(self.view, self.move), name)

    def shades(self) -> dict[Card, str]:
        return self._explanation.shades() if self._explanation else {}

    @cached_property
    def _explanation(self) -> Explanation | None:
        is_choice = len(self.view.legal_moves()) > 1
        case = case_for(self.view, self.move, self.points) if is_choice else None
        if case is None or case[1].fact is Fact.SUBTLE:
            return None
        return Explanation(self.view, case[0], self.move, case[1], ())
