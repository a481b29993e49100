"""The places in a finished game, and the score sheet of its match."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board.fragments import fragment
from games.board.piles import pile_html
from games.board.seats import Person
from games.words import all_of, isolated, listed, ordinal
from games.words.scoring_words import scoring_words
from rules_engine import SeatState, View, scoring

Places = Sequence[Sequence[int]]

PODIUM = 3  # places


class Line(NamedTuple):
    person: Person
    place: int
    cells: tuple[str, ...]
    total: str
    climb: int  # places gained in the match by its latest game
    pile: str  # turned over


class Outcome(NamedTuple):
    headline: str
    detail: str
    places: SafeString
    won: bool
    podium: str  # once a match is over


def result(
    view: View,
    people: Sequence[Person],
    games: Places,
    length: int,
    scored: Places = (),
    replays: Sequence[str] = (),
    new_tab: bool = False,
) -> Outcome:
    """`games` and `scored` end with the game in `view`. `replays` has each game's address."""
    scored = scored or [scoring.game_points(view.rules, view.seats)]
    way, words = scoring.of(view.rules), scoring_words(view.rules)

    def items(seat: int) -> tuple[str, ...]:
        paid = way.items(view.seats, view.seats[seat])
        return tuple(words.figure(paid[name]) for name in words.items)

    piles = [pile_html(view, seat) for seat in range(view.players)]
    cells: Sequence[tuple[str, ...]]
    if length > 1:
        columns = tuple(str(number) for number in range(1, length + 1))
        to_come = ("",) * (length - len(games))
        cells = [
            (*(words.figure(game[n]) for game in scored), *to_come) for n in range(view.players)
        ]
    elif words.items:
        columns, cells = (
            tuple(map(str, words.items.values())),
            list(map(items, range(view.players))),
        )
    elif view.rules.stuck == "cover":
        columns, cells = (_("Covered"),), [(pile or _("nothing"),) for pile in piles]
    else:
        columns, cells = (_("This game"),), [(_how(state),) for state in view.seats]
    is_finale, now = len(games) == length > 1, standings(people, games, scored, length)
    before = standings(people, games[:-1], scored[:-1], length) if len(games) > 1 else now
    was = {who.position: place for who, _points, place in before}
    rows = tuple(
        Line(who, place, cells[n], words.figure(points), was[n] - place, piles[n])
        for who, points, place in now
        for n in [who.position]
    )
    sheet = fragment(
        "board/places.html",
        rows=rows,
        columns=tuple(zip_longest(columns, replays)),
        new_tab=new_tab,
        is_match=length > 1,
        unit=str(words.unit),
        has_heads=length > 1 or not way.is_by_place,
    )

    headline, details = _game_headline(people, games[-1]), []
    winners = [person for person in people if games[-1][person.position] == 1]
    if is_finale:
        winners = [row.person for row in rows if row.place == 1]
        details.append(_("Last game: %(result)s") % {"result": headline})
        headline = _match_headline(winners)
        if any(row.place > 1 and row.total == rows[0].total for row in rows):
            details.append(_("Level on points, so more first places decided it."))
    elif length > 1:
        headline = _("Game %(number)s: %(result)s") % {"number": len(games), "result": headline}
        details += _climber(rows)
    if len(games) < length and words.items and view.seat is not None:
        named = zip(words.items.values(), items(view.seat), strict=True)
        details.append(listed(f"{name} {figure}" for name, figure in named))
    on_podium = tuple(row for row in rows if row.place <= PODIUM)
    podium = fragment("board/podium.html", rows=_in_steps(on_podium)) if is_finale else ""
    if any(piles):
        sheet = format_html('<div class="with-piles" tabindex="0">{}</div>', sheet)
    return Outcome(headline, " · ".join(details), sheet, any(p.is_you for p in winners), podium)


def standings(
    people: Sequence[Person], games: Places, scored: Places, length: int
) -> list[tuple[Person, int, int]]:
    """Each person's points and place in the match so far, leader first."""
    rows = zip(people, scoring.standings(games, len(people), scored, length=length), strict=True)
    return sorted(((who, row.points, row.place) for who, row in rows), key=lambda row: row[2])


def _in_steps(rows: tuple[Line, ...]) -> tuple[Line, ...]:
    """The winner in the middle."""
    return (*rows[1::2][::-1], *rows[::2])


def _climber(rows: Sequence[Line]) -> list[str]:
    """You, or else whoever moved up furthest. The sheet marks them all."""
    risen = [row for row in rows if row.climb > 0]
    if not risen:
        return []
    row = max(risen, key=lambda row: (row.person.is_you, row.climb))
    if row.person.is_you:
        return [_("You moved up to %(place)s") % {"place": ordinal(row.place)}]
    text = _("%(name)s moved up to %(place)s")
    return [text % {"name": isolated(row.person.name), "place": ordinal(row.place)}]


def _how(state: SeatState) -> str:
    if state.eliminated:
        return _("eliminated")
    if not state.cards:
        return _("finished")
    if state.place == 1:
        return _("last one in")
    return ngettext("%(count)d card left", "%(count)d cards left", state.cards) % {
        "count": state.cards
    }


def _game_headline(people: Sequence[Person], places: Sequence[int]) -> str:
    mine = next((places[person.position] for person in people if person.is_you), None)
    if places.count(1) > 1 and mine in (None, 1):
        return _match_headline([person for person in people if places[person.position] == 1])
    if mine is None:
        return _("%(name)s won") % {"name": people[places.index(1)].name}
    return _("You won!") if mine == 1 else _("You came %(place)s") % {"place": ordinal(mine)}


def _match_headline(winners: list[Person]) -> str:
    if len(winners) > 1:
        names = [each.called for each in sorted(winners, key=lambda each: not each.is_you)]
        return _("A shared win: %(names)s") % {"names": all_of(names)}
    if winners[0].is_you:
        return _("You won the match!")
    return _("%(name)s won the match") % {"name": winners[0].name}
