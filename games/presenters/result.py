"""The places in a finished game, and the standings of its match."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import ngettext

from games.presenters.fragments import gettext as _
from games.presenters.fragments import joined, stencil
from games.presenters.seats import Person
from games.words import listed, ordinal
from rules_engine import SeatState, View, scoring

Places = Sequence[Sequence[int]]


class Line(NamedTuple):
    person: Person
    points: int
    firsts: int
    place: int
    game_place: int
    game_points: str
    how: str


class Outcome(NamedTuple):
    headline: str
    rows: tuple[Line, ...]
    won: bool
    chips: bool


def standings(people: Sequence[Person], games: Places, scored: Places) -> list[dict[str, Any]]:
    """The match so far, leader first."""
    rows: list[dict[str, Any]] = [
        {"person": person, **standing._asdict()}
        for person, standing in zip(
            people, scoring.standings(games, len(people), scored), strict=True
        )
    ]
    return sorted(rows, key=lambda row: row["place"])


def result(
    view: View, people: Sequence[Person], games: Places, length: int, scored: Places = ()
) -> Outcome:
    """`games` and `scored` end with the game in `view`. A match is ordered by its standings."""
    scored = scored or [scoring.game_points(view.rules, view.seats)]
    rows = standings(people, games, scored)
    for row in rows:
        seat = row["person"].position
        row["game_place"] = games[-1][seat]
        row["game_points"] = f"{scored[-1][seat]:+}"
        row["how"] = _how(view.seats[seat])
    if length > 1 and len(games) == length:
        headline = _match_headline(rows)
    else:
        headline = _game_headline(rows)
    deciding = "place" if len(games) == length else "game_place"
    won = any(row["person"].is_you and row[deciding] == 1 for row in rows)
    return Outcome(headline, tuple(Line(**row) for row in rows), won, view.rules.for_chips)


def result_context(outcome: Outcome, length: int) -> dict[str, Any]:
    """What table/result.html shows of an outcome."""
    return {
        "headline": outcome.headline,
        "places": joined(_place_html(row, length) for row in outcome.rows),
        "won": outcome.won,
        "chips": outcome.chips,
    }


def _place_html(row: Line, length: int) -> SafeString:
    reaction_id, reaction = row.person.reaction or ("", "")
    gaps = {
        "place": row.place,
        "ordinal": ordinal(row.place),
        "name": row.person.called,
        "stand_in": row.person.level_name if row.person.stands_in else "",
        "reaction_id": reaction_id,
        "reaction": reaction,
        "this_game": f"{ordinal(row.game_place)} · {row.game_points}" if length > 1 else row.how,
        "points": row.points if length > 1 else row.game_points,
    }
    return stencil("table/place.html", gaps, is_you=row.person.is_you)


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


def _game_headline(rows: list[dict[str, Any]]) -> str:
    mine = next((row for row in rows if row["person"].is_you), None)
    if mine is None:
        winner = min(rows, key=lambda row: row["game_place"])
        return _("%(name)s won") % {"name": winner["person"].name}
    if mine["game_place"] == 1:
        return _("You won!")
    return _("You came %(place)s") % {"place": ordinal(mine["game_place"])}


def _match_headline(rows: list[dict[str, Any]]) -> str:
    winners: list[Person] = [row["person"] for row in rows if row["place"] == 1]
    if len(winners) > 1:
        return _("A shared win: %(names)s") % {"names": listed(p.called for p in winners)}
    if winners[0].is_you:
        return _("You won the match!")
    return _("%(name)s won the match") % {"name": winners[0].name}
