"""A replay from one seat, or with all hands open. Templates get what is made from `View`s."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import practice, reviews, rule_words, words
from games.models import Review
from games.presenters import log, result
from games.presenters.fragments import fragment, joined, render
from games.presenters.hand import hand_html
from games.presenters.layout import layout_html
from games.presenters.open_hands import open_hands_html
from games.presenters.review import Remark, choice_html, summary_html
from games.presenters.seats import Person, seats_html
from games.replays import Replay
from rules_engine import JOKER, Card
from rules_engine import review as engine


@dataclass(frozen=True)
class Showing:
    replay: Replay
    seat: int
    all_open: bool = False
    mine: int | None = None  # the viewer's own seat, if they played
    review: Review | None = None  # of this seat, ready or not

    @cached_property
    def people(self) -> list[Person]:
        return [
            Person(self.replay.labels[seat], seat, who.level, is_you=seat == self.mine)
            for seat, who in enumerate(self.replay.participants)
        ]

    @property
    def sight(self) -> str:
        return f"seat={self.seat}" + ("&hands=open" if self.all_open else "")

    def query(self, move: int) -> str:
        return f"?move={move}&{self.sight}"

    def frame(self, move: int) -> SafeString:
        """The part of the table that changes, after `move` moves."""
        replay, game = self.replay, self.replay.positions[move]
        view = game.view(self.seat)
        said, shown = self._entries[move]
        remark = self._remark_at(move)
        better = remark.better_spots() if remark else ()
        context: dict[str, Any] = {
            "move": move,
            "last": replay.last_move,
            "said": said,
            "shown": shown,
            "layout": layout_html(view, interactive=False, better=better),
            "remark": remark,
            "reviewed": self._findings is not None,
            "why_no_try": practice.why_not(replay, move, self.seat),
            "length": replay.length,
        }
        if view.is_over:
            outcome = result.result(
                view, self.people, replay.match_places, replay.length, replay.match_points
            )
            context |= result.result_context(outcome, replay.length)
        if self.all_open:
            views = [game.view(seat) for seat in range(game.players)]
            chosen = {n for n in self._held_back if n <= move}
            context["hands"] = open_hands_html(views, self.people, self.seat, chosen)
        else:
            context["seats"] = seats_html(view, self.people, replaying=True)
            ahead = self._remarks.get(move + 1)
            context["hand"] = hand_html(view, ahead.card_notes() if ahead else None)
        return render("replay/frame.html", context)

    def move_list(self, current: int) -> SafeString:
        return joined(
            render(
                "replay/move.html",
                {
                    "move": n,
                    "query": self.query(n),
                    "current": n == current,
                    "shown": shown,
                    "remark": self._remarks.get(n),
                },
            )
            for n, (_said, shown) in enumerate(self._entries)
        )

    def coach_buttons(self, move: int) -> SafeString:
        # Just before each error, where the choice is still open and can be tried again.
        stops = [number - 1 for number, remark in self._remarks.items() if remark.verdict.mark]
        context = {
            "review": self.review,
            "stops": stops,
            "next_stop": min(stops, key=lambda stop: (stop <= move, stop), default=None),
        }
        return render("replay/coach.html", context)

    def summary(self) -> SafeString:
        if self._findings is None:
            return SafeString()
        scored, remarks = self.replay.game.points[self.seat], list(self._remarks.values())
        return summary_html(self._findings, remarks, scored, self.replay.last_move, self.sight)

    def choice(self, move: int) -> SafeString:
        """Every legal move's expected points, at the choice in view."""
        return choice_html(self._remark_at(move)) if self._findings else SafeString()

    def _remark_at(self, move: int) -> Remark | None:
        """A choice is spoken of just before it is made, and just after."""
        return self._remarks.get(move + 1) or self._remarks.get(move)

    @cached_property
    def _findings(self) -> engine.Review | None:
        if self.review is None or not self.review.is_ready:
            return None
        return reviews.findings(self.review, self.replay.game)

    @cached_property
    def _remarks(self) -> dict[int, Remark]:
        """By move number."""
        positions = self.replay.positions
        return {
            verdict.number: Remark(verdict, positions[verdict.number - 1].view(self.seat))
            for verdict in (self._findings.choices if self._findings else ())
        }

    @cached_property
    def _held_back(self) -> dict[int, list[Card]]:
        """For each pass that was chosen, by move number, the cards that could have gone down."""
        found = {}
        for number, turn in enumerate(self.replay.game.history, 1):
            if turn.move.is_pass:
                plays = self.replay.positions[number - 1].view(turn.seat).plays
                cards = {JOKER if play.joker_spot else play.card for play in plays}
                if cards:
                    found[number] = sorted(filter(None, cards))
        return found

    @cached_property
    def _entries(self) -> list[tuple[str, SafeString]]:
        """Each move as said and as shown."""
        view = self.replay.game.view(self.seat)
        entries = []
        for number in range(self.replay.last_move + 1):
            said, shown = log.entry(view, self.people, self.replay.made_by, number)
            if self.all_open and (cards := self._held_back.get(number)):
                note = _("By choice: could play {cards}.")
                said += " " + note.format(cards=words.listed(map(words.spoken, cards)))
                marked = format_html(note, cards=_labels(cards))
                shown = format_html('{} <mark class="chosen">{}</mark>', shown, marked)
            entries.append((said, shown))
        return entries


def page_context(showing: Showing, move: int) -> dict[str, Any]:
    replay, rules = showing.replay, showing.replay.game.rules
    lines = tuple((str(label), str(value)) for label, value in rule_words.in_force(rules))
    return {
        "key": replay.key,
        "move": move,
        "last": replay.last_move,
        "players": replay.game.players,
        "people": showing.people,
        "seat": showing.seat,
        "all_open": showing.all_open,
        "frame": showing.frame(move),
        "move_list": showing.move_list(move),
        "coach_buttons": showing.coach_buttons(move),
        "summary": showing.summary(),
        "choice": showing.choice(move),
        "is_practice": replay.is_practice,
        "is_secret": replay.is_secret,
        "seal": _seal(replay),
        "rules_name": rule_words.rules_name(rules),
        "rules_in_force": fragment("table/rules.html", lines=lines),
        "uploaded": replay.played_at is None,
        "number": replay.number,
        "length": replay.length,
        "previous_game": _game_link(showing, replay.number - 1),
        "next_game": _game_link(showing, replay.number + 1),
        "script_words": {
            "notLoaded": _("The moves didn’t load. Check your connection and try again."),
            "reviewFailed": _("The review didn’t finish. Check your connection and try again."),
            "reviewReady": _("The review is ready."),
            "copied": _("The link is copied."),
            "copyYourself": _("The link is selected: copy it from there."),
        },
    }


def _seal(replay: Replay) -> SafeString:
    if replay.seal is None:
        return SafeString()
    digest, salt = replay.seal
    salted = {"withheld": True} if replay.is_secret else {"salt": salt}
    return render("parts/seal.html", {"digest": digest, "short": digest[:8], **salted})


def _game_link(showing: Showing, number: int) -> str:
    key = showing.replay.match_keys.get(number)
    return reverse("replay", args=[key]) + showing.query(0) if key else ""


def _labels(cards: list[Card]) -> str:
    return " ".join(_("the joker") if card == JOKER else card.label for card in cards)
