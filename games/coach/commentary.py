"""The coach at a replay: a seat's review, and Try from here."""

from functools import cached_property

from django.template.loader import render_to_string
from django.utils.html import format_html

from games.board.fragments import render
from games.coach import practice, reviews
from games.coach.remarks import Remark, summary_html
from games.models import Review
from games.replays.commentary import Comment, Commentary
from games.sharing import limits
from games.words.scoring_words import scoring_words
from rules_engine import review as engine


class Coaching(Commentary):
    def on(self, move: int) -> Comment:
        objection = practice.why_not(self.replay, move, self.seat)
        marks = objection and format_html(' data-no-try="{}"', objection)
        if self._findings is None:
            return Comment(marks=marks)
        # A choice is spoken of just before it is made, and just after.
        ahead, made = self._remarks.get(move + 1), self._remarks.get(move)
        remark = ahead or made
        return Comment(
            said=remark.said if remark else "",
            caption=render("coach/caption.html", {"remark": remark}) if remark else "",
            roomy=True,
            sign=render("coach/sign.html", {"remark": made}) if made and made.verdict.mark else "",
            better=remark.better_spots() if remark else (),
            notes=ahead.card_notes() if ahead else {},
            marks=marks,
            detail=render("coach/choice.html", {"remark": remark}),
        )

    def parts(self, move: int) -> dict[str, str]:
        remarks, summary = list(self._remarks.values()), ""
        if self._findings:
            scored, last = self.replay.game.points[self.seat], self.replay.last_move
            way = scoring_words(self.replay.game.rules).way
            summary = summary_html(self._findings, remarks, scored, last, self.sight, way)
        # Just before each error, where the choice is still open and can be tried again.
        stops = [remark.verdict.number - 1 for remark in remarks if remark.verdict.mark]
        context = {
            "key": self.replay.key,
            "move": move,
            "seat": self.seat,
            "all_open": "hands=open" in self.sight,
            "is_secret": self.replay.is_secret,
            "review": self._review,
            "stops": stops,
            "next_stop": min(stops, key=lambda stop: (stop <= move, stop), default=None),
        }
        return {
            name: render_to_string(f"coach/{name}.html", context, self.request)
            for name in ("head", "form", "buttons", "more")
        } | {"summary": summary}

    @cached_property
    def _review(self) -> Review | None:
        return reviews.look_up(self.replay, self.seat, limits.visitor_of(self.request))

    @cached_property
    def _findings(self) -> engine.Review | None:
        if self._review is None or not self._review.is_ready:
            return None
        return reviews.findings(self._review, self.replay.game)

    @cached_property
    def _remarks(self) -> dict[int, Remark]:
        """By move number."""
        return {
            verdict.number: Remark(
                verdict, self.replay.positions[verdict.number - 1].view(self.seat)
            )
            for verdict in (self._findings.choices if self._findings else ())
        }
