"""Cards, places, levels and objections in the players' words."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from accounts.names import MAX_STORED_LENGTH
from games.words import aliases, characters
from rules_engine import JOKER, Card, Move, MoveKind, PassBar, View

Naming = Callable[[Card], str]

SUIT_NAMES = (
    gettext_lazy("spades"),
    gettext_lazy("hearts"),
    gettext_lazy("diamonds"),
    gettext_lazy("clubs"),
)
_RANK_NAMES = {
    "A": gettext_lazy("ace"),
    "J": gettext_lazy("jack"),
    "Q": gettext_lazy("queen"),
    "K": gettext_lazy("king"),
}
LEVEL_NAMES = {
    "easy": gettext_lazy("Easy"),
    "normal": gettext_lazy("Normal"),
    "hard": gettext_lazy("Hard"),
}
WARMING_UP = gettext_lazy("Hard is getting ready, which can take a minute after an update.")
_PASS_BARS = {
    PassBar.OPENING: gettext_lazy("You can’t pass: you hold the 7 that opens the game."),
    PassBar.NO_HOLDING_BACK: gettext_lazy("You can’t pass: under these rules you play if you can."),
    PassBar.LAST_PASS: gettext_lazy("You can’t pass: it would eliminate you, and you can play."),
    PassBar.STAND_OFF: gettext_lazy("You can’t pass: everyone has, so whoever can play must."),
}
_ORDINALS = (
    gettext_lazy("1st"),
    gettext_lazy("2nd"),
    gettext_lazy("3rd"),
    gettext_lazy("4th"),
    gettext_lazy("5th"),
    gettext_lazy("6th"),
)


def spoken(card: Card) -> str:
    """For screen readers, which read ♠ as "black spade suit"."""
    if card == JOKER:
        return _("joker")
    rank = _RANK_NAMES.get(card.rank_name, card.rank_name)
    return _("%(rank)s of %(suit)s") % {"rank": rank, "suit": SUIT_NAMES[card.suit]}


def written(card: Card) -> str:
    return card.label


def move_name(move: Move, name: Naming = written) -> str:
    """A covered or given card is named only if the `View` that the move came from has it."""
    card = name(move.card) if move.card else ""
    if move.joker_spot:
        text = _("Joker on {spot} with {card}") if card else _("Joker on {spot}")
        return text.format(spot=name(move.joker_spot), card=card)
    match move.kind:
        case MoveKind.COVER:
            return _("Cover {card}").format(card=card) if card else _("Cover")
        case MoveKind.GIVE:
            return _("Give {card}").format(card=card) if card else _("Give")
        case MoveKind.STOP:
            return pgettext("make no extra play", "Stop")
    return card or _("Pass")


def move_phrase(move: Move, name: Naming = written) -> str:
    """For the middle of a sentence."""
    card = name(move.card) if move.card else ""
    if move.joker_spot:
        text = _("the joker on {spot} with {card}") if card else _("the joker on {spot}")
        return text.format(spot=name(move.joker_spot), card=card)
    match move.kind:
        case MoveKind.COVER:
            return _("covering {card}").format(card=card) if card else _("covering a card")
        case MoveKind.GIVE:
            return _("giving {card}").format(card=card) if card else _("giving a card")
        case MoveKind.STOP:
            return _("stopping")
    return card or _("passing")


def pips(count: int) -> str:
    return ngettext("%(count)d pip", "%(count)d pips", count) % {"count": count}


def not_emoji(text: object) -> str:
    """For text that the phone draws itself, such as a menu's, where our suits' font is no help."""
    return re.sub("[♠♥♦♣]", "\\g<0>\ufe0e", str(text))


def ordinal(place: int) -> str:
    return str(_ORDINALS[place - 1])


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "\u2212") if number else "0"


def listed(items: Iterable[str]) -> str:
    return pgettext("between the items of a list", ", ").join(items)


def all_of(items: Sequence[str]) -> str:
    *rest, last = items
    return _("%(list)s and %(last)s") % {"list": listed(rest), "last": last} if rest else last


def isolated(name: str) -> str:
    """So that a right-to-left name cannot turn its sentence round."""
    return f"\u2068{name}\u2069"


def seat_names(seats: Iterable[tuple[str, str]]) -> list[str]:
    """A different name for each (name, level). CPUs are numbered, and so are namesakes.

    A CPU with a name is in a practice game, and keeps what the original game called its seat.
    """
    names: list[str] = []
    people: list[str] = []
    for given, level in seats:
        if level and (given or level not in characters.NAMES):
            names.append(given or f"CPU{len(names) - len(people) + 1}")
        else:
            name = characters.NAMES.get(level) or aliases.shown(given) or _("Guest")
            people.append(label_for(str(name), people))
            names.append(people[-1])
    return names


def label_for(name: str, taken: Iterable[str]) -> str:
    """The name, numbered if it looks like one that is taken."""
    looks, label, copies = set(map(_looks, taken)), name, 1
    while _looks(label) in looks:
        copies += 1
        # The number goes in front, so that it still shows when a long name is cut short.
        label = f"({copies}) {unnumbered(name)}"[:MAX_STORED_LENGTH]
    return label


def unnumbered(label: str) -> str:
    return re.sub(r"^\(\d+\) (?=.)", "", label)


def look_alike(label: str, name: str) -> bool:
    return _looks(unnumbered(label)) == _looks(unnumbered(name))


def _looks(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in plain if unicodedata.category(c) != "Cf" and c not in "\ufe0e\ufe0f")


def why_no_pass(view: View) -> str:
    return str(_PASS_BARS[view.pass_bar]) if view.pass_bar else ""


def objection(view: View, move: Move) -> str:
    """Why a move on this seat's own turn is illegal."""
    if move.card and move.card not in view.hand:
        return _("That card is not in your hand.")
    if view.asker is not None:
        if move.kind is MoveKind.GIVE and move.card:
            return _("{card} can be played now, so you may not give it.").format(
                card=move.card.label
            )
        return _("Choose a card to give.")
    if not move.is_play:
        return _why_not_now(view, move.kind)
    if move.joker_spot is None and move.card:
        return _("%(card)s can’t go down yet.") % {"card": move.card.label}
    if JOKER not in view.hand:
        return _("You don’t have the joker.")
    return _("The joker can’t be played like that. Choose one of the lit spots.")


def _why_not_now(view: View, kind: MoveKind) -> str:
    if view.is_extra_play:
        return _("Play a raised card, or stop.")
    if view.rules.stuck == "cover":
        return (
            _("You can play, so you may not cover.") if view.plays else _("Choose a card to cover.")
        )
    return why_no_pass(view) if kind is MoveKind.PASS else _("That move is not possible just now.")
