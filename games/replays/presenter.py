"""A replay from one seat, or with all hands open. Templates get what is made from `View`s."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import words
from games.board import log, result
from games.board.fragments import joined, render
from games.board.hand import hand_html
from games.board.layout import layout_html, spot_words
from games.board.open_hands import open_hands_html
from games.board.rules import rules_html
from games.board.seats import Person, seats_html
from games.board.story import story_html
from games.replays.commentary import Comment, Commentary, origin_of
from games.replays.finding import Replay
from games.words import rule_words
from rules_engine import JOKER, Card, MoveKind, View, ai


@dataclass(frozen=True)
class Showing:
    replay: Replay
    seat: int
    all_open: bool
    mine: int | None  # the viewer's own seat, if they played
    request: HttpRequest

    @cached_property
    def commentary(self) -> Commentary:
        return Commentary.chosen(self.replay, self.seat, self.sight, self.request)

    @cached_property
    def comments(self) -> list[Comment]:
        return list(map(self.commentary.on, range(self.replay.last_move + 1)))

    @cached_property
    def people(self) -> list[Person]:
        return people_of(self.replay, self.mine)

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
        comment = self.comments[move]
        context: dict[str, Any] = {
            "move": move,
            "last": replay.last_move,
            "said": said,
            "shown": shown,
            "moment": log.moment(self._whole_game, move),
            "layout": layout_html(
                view, interactive=False, better=comment.better, shades=comment.shades
            ),
            "comment": comment,
            "can_ask_whose": ai.kernel_plays(game.rules),
            "length": replay.length,
        }
        if view.is_over:
            context["outcome"] = result.result(
                view, self.people, replay.match_places, replay.length, replay.match_points
            )
            if self.seat == self.mine:
                context["story"] = story_html(game, self.seat, self.people)
        if self.all_open:
            views = [game.view(seat) for seat in range(game.players)]
            chosen = {n for n in self._held_back if n <= move and game.history[n - 1].move.is_pass}
            context["hands"] = open_hands_html(views, self.people, self.seat, chosen)
        else:
            context["seats"] = seats_html(view, self.people, earlier=replay.match_points[:-1])
            context["hand"] = hand_html(view, comment.notes)
        return render("replays/frame.html", context)

    def move_list(self, current: int) -> SafeString:
        return joined(
            render(
                "replays/move.html",
                {
                    "move": n,
                    "query": self.query(n),
                    "current": n == current,
                    "shown": shown,
                    "sign": self.comments[n].sign,
                },
            )
            for n, (_said, shown) in enumerate(self._entries)
        )

    @cached_property
    def _whole_game(self) -> View:
        """The end shows every covered and given card, but a seat's sight keeps to what it saw."""
        view = self.replay.game.view(self.seat)
        if self.all_open:
            return view
        return replace(view, history=tuple(turn.as_seen_by(self.seat) for turn in view.history))

    @cached_property
    def _held_back(self) -> dict[int, list[Card]]:
        """For each chosen pass or stop, by move number, the cards that could have gone down."""
        found = {}
        for number, turn in enumerate(self.replay.game.history, 1):
            if turn.move.kind in (MoveKind.PASS, MoveKind.STOP):
                plays = self.replay.positions[number - 1].view(turn.seat).plays
                cards = {JOKER if play.joker_spot else play.card for play in plays}
                if cards:
                    found[number] = sorted(filter(None, cards))
        return found

    @cached_property
    def _entries(self) -> list[tuple[str, SafeString]]:
        """Each move as said and as shown."""
        entries = []
        for number in range(self.replay.last_move + 1):
            said, shown = log.entry(self._whole_game, self.people, self.replay.made_by, number)
            if self.all_open and (cards := self._held_back.get(number)):
                note = _("By choice: could play {cards}.")
                said += " " + note.format(cards=words.listed(map(words.spoken, cards)))
                marked = format_html(note, cards=_labels(cards))
                shown = format_html('{} <mark class="chosen">{}</mark>', shown, marked)
            entries.append((said, shown))
        return entries


def people_of(replay: Replay, mine: int | None) -> list[Person]:
    return [
        Person(name, seat, who.level, is_you=seat == mine, chosen_face=who.shown_face)
        for seat, (name, who) in enumerate(zip(replay.labels, replay.participants, strict=True))
    ]


def page_context(showing: Showing, move: int) -> dict[str, Any]:
    replay, rules = showing.replay, showing.replay.game.rules
    not_loaded = _("The moves didn’t load. Check your connection and try again.")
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
        "commentary": showing.commentary.parts(move) | {"detail": showing.comments[move].detail},
        "origin": origin_of(replay),
        "is_practice": replay.is_practice,
        "is_secret": replay.is_secret,
        "rules_name": rule_words.rules_name(rules),
        "rules_in_force": rules_html(rules, _seal(replay)),
        "uploaded": replay.played_at is None and not replay.is_practice,
        "number": replay.number,
        "length": replay.length,
        "previous_game": _game_link(showing, replay.number - 1),
        "next_game": _game_link(showing, replay.number + 1),
        "script_words": {"notLoaded": not_loaded, **spot_words()},
    }


def _seal(replay: Replay) -> SafeString:
    if replay.seal is None:
        return SafeString()
    digest, salt = replay.seal
    salted = {"withheld": True} if replay.is_secret else {"salt": salt}
    return render("board/seal.html", {"digest": digest, **salted})


def _game_link(showing: Showing, number: int) -> str:
    key = showing.replay.match_keys.get(number)
    return reverse("replay", args=[key]) + showing.query(0) if key else ""


def _labels(cards: list[Card]) -> str:
    return " ".join(_("the joker") if card == JOKER else card.label for card in cards)
