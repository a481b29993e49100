"""The coach at a replay: a seat's review, and Try from here."""

from dataclasses import replace
from functools import cached_property

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.board.fragments import fragment, render
from games.capacity import limits
from games.coach import practice, reviews
from games.coach.remarks import Remark, summary_html
from games.models import Review
from games.replays.commentary import Comment, Commentary
from games.words import move_name
from rules_engine import PASS, STOP
from rules_engine import review as engine
from rules_engine.ai import kernel_plays


class Coaching(Commentary):
    def on(self, move: int) -> Comment:
        objection = practice.why_not(self.replay, move, self.seat)
        marks = objection and format_html(' data-no-try="{}"', objection)
        if kernel_plays(self.replay.game.rules):
            whose = reverse("replay-whose", args=[self.replay.key, move, self.seat])
            marks = format_html('{} data-whose="{}"', marks, whose)
        if self._findings is None:
            return Comment(marks=marks)
        ahead, made = self._remarks.get(move + 1), self._remarks.get(move)
        quiet = Comment(roomy=True, marks=marks, detail=fragment("coach/choice.html"))
        if made and made.verdict.mark:
            sign = render("coach/sign.html", {"remark": made})
            show_url = made.can_be_shown and reverse("replay-show", args=[self.replay.key, move])
            shown = {"remark": made, "show_url": show_url}
            panel = render("coach/panel.html", shown | {"heading": made.shown[0]})
            caption = render("coach/caption.html", shown)
            return replace(_spoken_of(made, quiet), sign=sign, panel=panel, caption=caption)
        if ahead and ahead.verdict.mark:
            # Here the choice can still be tried again, so nothing gives the answer away.
            context = {"remark": ahead, "url": self._find_url(move + 1)}
            said = _("The next move was an error. Step on to see why.")
            return replace(quiet, said=said, caption=render("coach/teaser.html", context))
        if ahead:
            # The caption stays with the move that has just been made, which is someone else's.
            notes, detail = ahead.card_notes(), render("coach/choice.html", {"remark": ahead})
            name = move_name(STOP if ahead.view.is_extra_play else PASS)
            beside = fragment("coach/pass_note.html", name=name, note=notes.get(None))
            return replace(quiet, notes=notes, beside_hand=beside, detail=detail)
        return _spoken_of(made, quiet) if made else quiet

    def parts(self, move: int) -> dict[str, str]:
        remarks, summary = list(self._remarks.values()), ""
        if self._findings:
            replay, errors = self.replay, self._findings.errors
            links = {
                "sight": self.sight,
                "find_url": self._find_url(errors[0].number) if errors else "",
                "hard_url": not replay.is_secret and reverse("replay-hard", args=[replay.key]),
            }
            summary = summary_html(replay.game, self.seat, self._findings, remarks, **links)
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

    def _find_url(self, number: int) -> str:
        return reverse("replay-find", args=[self.replay.key, number])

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
                verdict,
                self.replay.positions[verdict.number - 1].view(self.seat),
                self.replay.labels,
            )
            for verdict in (self._findings.choices if self._findings else ())
        }


def _spoken_of(remark: Remark, comment: Comment) -> Comment:
    return replace(
        comment,
        said=remark.said,
        caption=render("coach/caption.html", {"remark": remark}),
        better=remark.better_spots(),
        shades=remark.shades(),
        detail=render("coach/choice.html", {"remark": remark}),
    )
