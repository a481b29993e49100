"""The sentence that says what decided a game."""

from collections.abc import Sequence
from functools import lru_cache

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import words
from games.board.fragments import render
from games.board.seats import Person
from rules_engine import JOKER, Game, story
from rules_engine.story import Block, Burden, Cut, Margin, PassesRanOut, Race, Shut, Story

WAITING_NAMED = 4

_stories = lru_cache(64)(story.stories)  # everyone at a table asks about the same game


def story_html(game: Game, seat: int, people: Sequence[Person]) -> SafeString:
    """For the player in `seat`. It tells of other hands, so the game must be over."""
    told = _stories(game)[seat]
    names = [words.isolated(person.name) for person in people]
    text = sentence(told, seat, game.seats[seat].eliminated, names)
    card = told.card if isinstance(told, Block | Shut | Cut | Burden) else None
    left_with = dict(game.given_up).get(seat, game.hands[seat])
    if left_with == {JOKER} and not game.rules.joker_last and game.places[seat] > 1:
        text, card = _("You were left with only the joker, which can’t be your last card."), None
    return render("board/story.html", {"text": text, "card": card})


def sentence(told: Story, seat: int, eliminated: bool, names: Sequence[str]) -> str:
    if isinstance(told, Block):
        return _block(told, seat, eliminated, names)
    if isinstance(told, Shut):
        return _shut(told, eliminated)
    if isinstance(told, Cut):
        return _cut(told, seat, names)
    if isinstance(told, Margin):
        return _margin(told, names[told.rival])
    if isinstance(told, Burden):
        text = _("%(name)s gave you the %(card)s, and it was still stuck when %(first)s finished.")
        return text % {
            "name": names[told.giver],
            "card": told.card.label,
            "first": names[told.first],
        }
    if isinstance(told, PassesRanOut):
        if not told.chosen:
            text = _("You had nothing to play on %(count)d turns, and your passes ran out.")
            return text % {"count": told.forced}
        return ngettext(
            "You passed %(count)d time when you could have played, and your passes ran out.",
            "You passed %(count)d times when you could have played, and your passes ran out.",
            told.chosen,
        ) % {"count": told.chosen}
    if not isinstance(told, Race):
        return _("Everyone else ran out of passes.")
    if told.first == seat:
        return ngettext(
            "You finished while %(name)s, the closest, still had %(count)d card.",
            "You finished while %(name)s, the closest, still had %(count)d cards.",
            told.cards,
        ) % {"name": names[told.second], "count": told.cards}
    return ngettext(
        "%(name)s finished while you still had %(count)d card.",
        "%(name)s finished while you still had %(count)d cards.",
        told.cards,
    ) % {"name": names[told.first], "count": told.cards}


def _cut(cut: Cut, seat: int, names: Sequence[str]) -> str:
    if cut.coverer == cut.loser:
        text = _("You covered the %(card)s, which cut off your own %(lost)s: %(pips)s more.")
    elif cut.coverer == seat:
        text = _("You covered the %(card)s, which cut off %(name)s’s %(lost)s: %(pips)s.")
    else:
        text = _("%(name)s covered the %(card)s, which cut off your %(lost)s: %(pips)s.")
    return text % {
        "name": names[cut.loser if cut.coverer == seat else cut.coverer],
        "card": cut.card.label,
        "lost": words.all_of([card.label for card in cut.lost]),
        "pips": words.pips(cut.pips),
    }


def _margin(margin: Margin, name: str) -> str:
    if margin.pips == margin.rivals_pips:
        text = _("The winners each covered %(yours)s.")
    elif margin.pips < margin.rivals_pips:
        text = _("You covered %(yours)s, and %(name)s, the closest, %(theirs)s.")
    else:
        text = _("You covered %(yours)s, and %(name)s won with %(theirs)s.")
    pips = {"yours": words.pips(margin.pips), "theirs": words.pips(margin.rivals_pips)}
    return text % {"name": name, **pips}


def _shut(shut: Shut, eliminated: bool) -> str:
    if eliminated:
        text = _(
            "Your passes ran out after the tunnel closed the row at the %(card)s, which stranded "
            "your %(stranded)s."
        )
    else:
        text = _("The tunnel closed the row at the %(card)s, which stranded your %(stranded)s.")
    stranded = words.all_of([card.label for card in shut.stranded[:WAITING_NAMED]])
    return text % {"card": shut.card.label, "stranded": stranded}


def _block(block: Block, seat: int, eliminated: bool, names: Sequence[str]) -> str:
    if block.holder == seat:
        text = _(
            "You sat on the %(card)s for %(rounds)d rounds, and %(name)s’s %(waiting)s waited "
            "behind it."
        )
    elif eliminated:
        text = _(
            "Your passes ran out after %(name)s sat on the %(card)s for %(rounds)d rounds, with "
            "your %(waiting)s behind it."
        )
    else:
        text = _(
            "%(name)s sat on the %(card)s for %(rounds)d rounds, and your %(waiting)s waited "
            "behind it."
        )
    return text % {
        "name": names[block.blocked if block.holder == seat else block.holder],
        "card": block.card.label,
        "rounds": block.rounds,
        "waiting": words.all_of([card.label for card in block.waiting[:WAITING_NAMED]]),
    }
