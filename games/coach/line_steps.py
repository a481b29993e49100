"""Which turns of a line Show me stops at, and what it says of each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import words
from games.board import log
from games.board.seats import Person
from games.words import Naming, move_name, written
from games.words.scoring_words import scoring_words
from rules_engine import JOKER, Card, Game, Move
from rules_engine.consequences import Consequence, Kind
from rules_engine.contrast import contrast
from rules_engine.lines import Branch, Line

FEWEST_SKIPPED = 3  # turns; a shorter gap is as quick to step through
NAMINGS = words.spoken, written  # in the order of a `Text`


class Text(NamedTuple):
    said: str
    shown: str


class Step(NamedTuple):
    game: Game
    is_better: bool
    text: Text
    point: Text | None = None  # what the branch comes to, at its last step
    chosen: frozenset[int] = frozenset()  # the numbers of the passes that were not forced
    moment: str = ""  # for `moments.js`, where one move was made


@dataclass(frozen=True)
class Telling:
    line: Line
    consequence: Consequence | None
    people: Sequence[Person]
    is_guess: bool

    @property
    def me(self) -> int:
        return self.line.start.turn

    @cached_property
    def marks(self) -> dict[Card, str]:
        """The shade of each card that matters."""
        needed = self.consequence.cards if self.consequence else ()
        better, worse = self.line.better.moves[0], self.line.worse.moves[0]
        fact = contrast(self.line.start.view(self.me), worse, [better])
        lost, gained = (*_cards_of(worse), *fact.lost), (*_cards_of(better), *fact.gained, *needed)
        return dict.fromkeys(lost, "lost") | dict.fromkeys(gained, "gained")

    def steps(self) -> list[Step]:
        return [*self._through(self.line.better, True), *self._through(self.line.worse, False)]

    def _through(self, branch: Branch, is_better: bool) -> Iterator[Step]:
        """A round and the seat's next turn, and then the turn that settles it."""
        start, last = self.line.start, branch.shows_at + 1
        games = list(accumulate(branch.moves, Game.play, initial=start))
        chosen = frozenset(
            len(game.history) + 1
            for game, move in zip(games, branch.moves, strict=False)
            if move.is_pass and game.view(game.turn).plays
        )
        opening = len(start.view(self.me).still_playing) + 1
        skipped = last - 1 - opening
        numbers = (
            [*range(1, opening + 1), last] if skipped >= FEWEST_SKIPPED else range(1, last + 1)
        )

        text = Text(*(self._opening(is_better, name) for name in NAMINGS))
        if is_better:
            marked = _("Marked: {cards}.").format(cards=words.listed(map(words.spoken, self.marks)))
            text = text._replace(said=f"{text.said} {marked}")
        yield Step(start, is_better, text, chosen=chosen)
        for number in numbers:
            game, point = games[number], None
            if number == last:
                if skipped >= FEWEST_SKIPPED:
                    skip = ngettext("Skipping ahead %d turn.", "Skipping ahead %d turns.", skipped)
                    text = Text(skip % skipped, skip % skipped)
                    yield Step(games[last - 1], is_better, text, chosen=chosen)
                point = Text(*(self._point(game, games[-1], is_better, n) for n in NAMINGS))
            view, entry = game.view(self.me), len(game.history)
            text = Text(*log.entry(view, self.people, (), entry))
            yield Step(game, is_better, text, point, chosen, log.moment(view, entry))

    def _opening(self, is_better: bool, name: Naming) -> str:
        if not is_better:
            text = _("Now the same hands again, with the worse move: {move}.")
            return text.format(move=move_name(self.line.worse.moves[0], name))
        if self.is_guess:
            text = _("The other hands are a guess from what you knew: one way it can go.")
        else:
            text = _("Every card is known, and both sides play their best.")
        first = _("First the better move: {move}.")
        sentences = [text, first.format(move=move_name(self.line.better.moves[0], name))]
        if self.consequence and (cards := self.consequence.cards):
            needed = words.all_of([name(card) for card in cards])
            sentences.append(_("Watch {cards}, which you need.").format(cards=needed))
        return " ".join(sentences)

    def _point(self, game: Game, end: Game, is_better: bool, name: Naming) -> str:
        place = words.ordinal(end.places[self.me])
        if game.seats[self.me].cards and not game.is_over:
            finish = _("You go on to finish {place}.")
        elif end.seats[self.me].eliminated:
            finish = _("You run out of passes, and finish {place}.")
        else:
            finish = _("You finish {place}.")
        sentences = [self._of_the_rival(game, end, is_better, name), finish.format(place=place)]
        if end.rules.scoring != "places":  # where the same place can be worth more or less
            score = scoring_words(end.rules).phrase(end.points[self.me])
            sentences.append(_("Your score: {score}.").format(score=score))
        return " ".join(filter(None, sentences))

    def _of_the_rival(self, game: Game, end: Game, is_better: bool, name: Naming) -> str:
        found = self.consequence
        if found is None or found.rival is None:
            return ""
        down = [card for card in found.cards if card in game.history[-1].cards_down]
        if found.kind is Kind.AHEAD and end.places[self.me] < end.places[found.rival]:
            text = _("You get ahead of {name}.")
        elif found.kind is Kind.AHEAD:
            text = _("You don’t get ahead of {name}.")
        elif found.kind is Kind.RELEASES and is_better:
            text = _("{name} has to release {cards}.")
        elif found.kind is Kind.RELEASES:
            text = _("{name} is not forced to release {cards} in time.")
        elif not game.seats[found.rival].eliminated:
            text = _("{name} never runs out of passes.")
        elif down:
            text = _("{name} runs out of passes, which lays out {cards}.")
        else:
            text = _("{name} runs out of passes.")
        cards = [name(card) for card in down or found.cards]
        rival = words.isolated(self.people[found.rival].name)
        return text.format(name=rival, cards=cards and words.all_of(cards))


def _cards_of(move: Move) -> list[Card]:
    cards = (JOKER, move.joker_spot, move.card) if move.joker_spot else (move.card,)
    return [card for card in cards if card is not None]
