"""A replay from one seat, or with all hands open. Templates get what is made from `View`s."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import rule_words, words
from games.presenters import log, result
from games.presenters.fragments import fragment, joined, render
from games.presenters.hand import hand_html
from games.presenters.layout import layout_html
from games.presenters.open_hands import open_hands_html
from games.presenters.seats import Person, seats_html
from games.replays import Replay
from rules_engine import JOKER, Card

LONGEST_NAME = 32  # so that a sentence with a name in it still fits the table


@dataclass(frozen=True)
class Showing:
    replay: Replay
    seat: int
    all_open: bool = False
    mine: int | None = None  # the viewer's own seat, if they played

    @cached_property
    def people(self) -> list[Person]:
        names = self.replay.names(LONGEST_NAME)
        return [
            Person(names[seat], seat, who.level, is_you=seat == self.mine)
            for seat, who in enumerate(self.replay.participants)
        ]

    def query(self, move: int) -> str:
        return f"?move={move}&seat={self.seat}" + ("&hands=open" if self.all_open else "")

    def frame(self, move: int) -> SafeString:
        """The part of the table that changes, after `move` moves."""
        replay, game = self.replay, self.replay.positions[move]
        view = game.view(self.seat)
        said, shown = self._entries[move]
        context: dict[str, Any] = {
            "move": move,
            "last": replay.last_move,
            "said": said,
            "shown": shown,
            "layout": layout_html(view, interactive=False),
            "length": replay.length,
        }
        if view.is_over:
            context["result"] = result.result(view, self.people, replay.match_places, replay.length)
        if self.all_open:
            views = [game.view(seat) for seat in range(game.players)]
            chosen = {n for n in self._held_back if n <= move}
            context["hands"] = open_hands_html(views, self.people, self.seat, chosen)
        else:
            context["seats"] = seats_html(view, self.people)
            context["hand"] = hand_html(view)
        return render("replay/frame.html", context)

    def move_list(self, current: int) -> SafeString:
        return joined(
            render(
                "replay/move.html",
                {"move": n, "query": self.query(n), "current": n == current, "shown": shown},
            )
            for n, (_said, shown) in enumerate(self._entries)
        )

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
        "rules_name": rule_words.rules_name(rules),
        "rules_in_force": fragment("table/rules.html", lines=lines),
        "uploaded": replay.played_at is None,
        "number": replay.number,
        "length": replay.length,
        "previous_game": _game_link(showing, replay.number - 1),
        "next_game": _game_link(showing, replay.number + 1),
        "script_words": {
            "notLoaded": _("The moves didn’t load. Check your connection and try again."),
            "copied": _("The link is copied."),
            "copyYourself": _("The link is selected: copy it from there."),
        },
    }


def _game_link(showing: Showing, number: int) -> str:
    key = showing.replay.match_keys.get(number)
    return reverse("replay", args=[key]) + showing.query(0) if key else ""


def _labels(cards: list[Card]) -> str:
    return " ".join(_("the joker") if card == JOKER else card.label for card in cards)
