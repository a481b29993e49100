"""The places in a finished game, and the standings of its match."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board.fragments import fragment
from games.board.seats import Person
from games.words import listed, ordinal
from rules_engine import SeatState, View, scoring

Places = Sequence[Sequence[int]]


class Line(NamedTuple):
    person: Person
    points: int
    place: int
    game_place: int
    game_points: str
    how: str


class Outcome(NamedTuple):
    headline: str
    places: SafeString
    won: bool


def result(
    view: View, people: Sequence[Person], games: Places, length: int, scored: Places = ()
) -> Outcome:
    """`games` and `scored` end with the game in `view`. A match is ordered by its standings."""
    scored = scored or [scoring.game_points(view.rules, view.seats)]
    rows = []
    for person, points, place in standings(people, games, scored):
        n = person.position
        rows.append(
            Line(person, points, place, games[-1][n], f"{scored[-1][n]:+}", _how(view.seats[n]))
        )
    match_over = len(games) == length
    headline = _match_headline(rows) if match_over and length > 1 else _game_headline(rows)
    won = any(r.person.is_you and (r.place if match_over else r.game_place) == 1 for r in rows)
    chips = view.rules.for_chips
    places = fragment("board/places.html", rows=tuple(rows), length=length, chips=chips)
    return Outcome(headline, places, won)


def standings(
    people: Sequence[Person], games: Places, scored: Places
) -> list[tuple[Person, int, int]]:
    """Each person's points and place in the match so far, leader first."""
    rows = zip(people, scoring.standings(games, len(people), scored), strict=True)
    return sorted(((who, row.points, row.place) for who, row in rows), key=lambda row: row[2])


def _how(state: SeatState) -> str:
    if state.eliminated:
        return _("eliminated")
    if not state.cards:
        return _("went out")
    if state.place == 1:
        return _("last one in")
    return ngettext("%(count)d card left", "%(count)d cards left", state.cards) % {
        "count": state.cards
    }


def _game_headline(rows: list[Line]) -> str:
    mine = next((row for row in rows if row.person.is_you), None)
    if mine is None:
        winner = min(rows, key=lambda row: row.game_place)
        return _("%(name)s won") % {"name": winner.person.name}
    if mine.game_place == 1:
        return _("You won!")
    return _("You came %(place)s") % {"place": ordinal(mine.game_place)}


def _match_headline(rows: list[Line]) -> str:
    winners = [row.person for row in rows if row.place == 1]
    if len(winners) > 1:
        return _("A shared win: %(names)s") % {"names": listed(p.called for p in winners)}
    if winners[0].is_you:
        return _("You won the match!")
    return _("%(name)s won the match") % {"name": winners[0].name}
