"""The players round the table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts.faces import CPU_FACES, Face
from games.board.fragments import cached, fragment, joined
from games.words import LEVEL_NAMES, characters, move_name, pips
from games.words.scoring_words import scoring_words
from rules_engine import Move, MoveKind, Rules, SeatState, Turn, View, scoring

MOST_DOTS = 5  # more would not fit a narrow seat, and are given as a number


@dataclass(frozen=True)
class Person:
    """How a seat is shown."""

    name: str
    position: int
    level: str = ""
    is_you: bool = False
    avatar: str = ""
    chosen_face: str = ""
    # The rest is for live tables.
    seat_id: int = 0
    is_host: bool = False
    connected: bool | None = None  # None where it does not matter
    reaction: tuple[str, str] | None = None
    stands_in: bool = False
    had_finished: bool = False  # before they left, so that the place is their own
    is_opener: bool = False
    may_hint: bool = False
    rank: str = ""
    companions: tuple[str, ...] = ()  # the names of those who play on their device

    def __hash__(self) -> int:
        # Quicker than all the fields. Without the seat, every table's CPU1 would collide.
        return hash((self.seat_id, self.name, self.position, self.is_you))

    @cached_property
    def called(self) -> str:
        return _("You") if self.is_you else self.name

    @property
    def level_name(self) -> str:
        if self.had_finished:
            return pgettext("of someone who has left the table", "left")
        is_cpu = self.stands_in or self.level in characters.NAMES
        return "CPU" if is_cpu else str(LEVEL_NAMES.get(self.level, ""))

    @cached_property
    def face(self) -> str:
        if self.level in characters.NAMES:
            return self.level
        number = self.name.removeprefix("CPU")
        if self.level and number in ("1", "2", "3", "4", "5"):
            return CPU_FACES[int(number) - 1]
        if self.level and not self.had_finished:
            return CPU_FACES[self.position - 1]
        return self.chosen_face or Face.values[self.position]


def seats_html(
    view: View,
    people: Sequence[Person],
    *,
    earlier: Sequence[Sequence[int]] = (),
    with_totals: bool = False,
) -> SafeString:
    """In turn order, starting from the viewer. `earlier` has the points of the match's games.

    The viewer's own seat is out of sight at a live table, so it gets no total.
    """
    first = view.seat or 0
    bubbles = _bubbles(view.history[-view.players :])
    joker_holder = view.joker_holder if view.rules.joker != "none" else None
    return joined(
        _seat(
            people[seat],
            view.seats[seat],
            view.rules,
            earlier_score(earlier, seat),
            bubbles.get(seat, ""),
            seat == view.turn and not view.is_over,
            seat == joker_holder,
            seat == view.seat,
            with_totals and seat != view.seat,
        )
        for seat in (*range(first, view.players), *range(first))
    )


@cached(4096)
def _seat(
    person: Person,
    state: SeatState,
    rules: Rules,
    score: int,
    bubble: str,
    to_move: bool,
    joker: bool,
    mine: bool,
    with_total: bool,
) -> SafeString:
    """A seat is seldom the same twice, but each of its parts often is."""
    if state.cards or not state.place:  # where cards are covered, places come at the end
        holding = fragment("board/backs.html", backs=range(state.cards), joker=joker)
        holding += pass_dots(state, rules) if with_total else purse(state, rules, score)
    else:
        holding = fragment("board/left.html", place=state.place, eliminated=state.eliminated)
    if with_total:
        holding += total_html(rules, score_now(state, rules, score))
    return format_html(
        '<li class="seat{}{}" data-seat="{}"{}><div>{} {}</div>{}</li>',
        " mine" if mine else "",
        " eliminated" if state.eliminated else "",
        person.position,
        SafeString(' aria-current="true"' if to_move else ""),
        fragment("board/seat_name.html", person=person),
        holding,
        fragment("board/bubble.html", text=not to_move and bubble, reaction=person.reaction),
    )


@cached(1024)
def purse(state: SeatState, rules: Rules, score: int) -> SafeString:
    """What a pass costs: a dot, a chip or both. `score` is from the match's earlier games."""
    dots = pass_dots(state, rules)
    if not scoring.of(rules).pass_price:
        return dots
    chips = scoring_words(rules).figure(score_now(state, rules, score))
    return fragment("board/chips.html", chips=chips, dots=dots)


@cached(1024)
def total_html(rules: Rules, points: int) -> SafeString:
    """A seat's running total in a match."""
    words, is_chips = scoring_words(rules), bool(scoring.of(rules).pass_price)
    number = words.way * points
    short = ngettext("%(points)d pt", "%(points)d pts", number) % {"points": number}
    if words.way < 0:
        short = pips(number)
    return fragment(
        "board/total.html",
        number=str(number),
        text=words.figure(points) if is_chips else short,
        label=_("In the match: %(score)s") % {"score": words.phrase(points)},
        is_chips=is_chips,
    )


def earlier_score(earlier: Sequence[Sequence[int]], seat: int) -> int:
    return sum(game[seat] for game in earlier)


def score_now(state: SeatState, rules: Rules, score: int) -> int:
    return score - scoring.of(rules).pass_price * state.passes_used


def pass_dots(state: SeatState, rules: Rules) -> SafeString:
    """Dots for the passes left: of the game's allowance, or else of the limit in a row.

    Where cards are covered there are no passes, and the pile's count takes their place.
    """
    if rules.stuck == "cover":
        return fragment("board/pile_count.html", covered=state.covered)
    allowed, left = state.passes_allowed, state.passes_left
    if allowed is None and rules.passes_in_a_row:
        allowed = rules.passes_in_a_row - 1
        left = max(0, allowed - state.passes_in_a_row)
    if allowed is None or left is None:
        return SafeString()
    dots = range(allowed if allowed <= MOST_DOTS else 1)
    return fragment("board/dots.html", left=left, dots=dots, counted=allowed > MOST_DOTS)


def _bubbles(last_round: tuple[Turn, ...]) -> dict[int, str]:
    """A card shows itself on the layout. A pass, a joker or a hidden card has to be said."""
    bubbles = {}
    for turn in last_round:
        if turn.move.joker_spot:
            bubbles[turn.seat] = _("Joker")
        elif turn.move.kind in (MoveKind.COVER, MoveKind.GIVE):
            bubbles[turn.seat] = move_name(Move(kind=turn.move.kind))
        else:
            bubbles[turn.seat] = _("Pass") if turn.move.is_pass and not turn.eliminated else ""
    return bubbles
