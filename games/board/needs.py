"""The sentence that says what you need from a match's last game."""

from collections.abc import Sequence

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.board.fragments import cached
from games.words import all_of, isolated, listed, ordinal
from rules_engine import Rules
from rules_engine.needs import Way, needs

# A longer sentence would not be taken in, and part of one would not be exact.
MOST_NAMED, MOST_LETTERS = 4, 120


@cached(256)
def what_you_need(
    rules: Rules, games: tuple[tuple[int, ...], ...], seat: int, names: tuple[str, ...]
) -> str:
    """`games` has the places in all but the last game. Empty unless it can be said exactly."""
    found = needs(rules, games, seat)
    if found is None or sum(len(way.limits) for way in found.ways) > MOST_NAMED:
        return ""
    if not found.ways:
        return _("You can no longer win the match.")
    # What is enough in one place is enough in any better one, so these come first.
    safe = [way.place for way in found.ways if not way.limits]
    if len(safe) == len(names):
        if found.may_share:
            return _("You will win or share the match, whatever happens.")
        return _("The match is yours, whatever happens.")
    clauses = [_clause(way, names) for way in found.ways if way.limits]
    if len(safe) > 1:
        clauses.insert(0, _("come %(place)s or better") % {"place": ordinal(safe[-1])})
    elif safe:
        clauses.insert(0, _taking(1))
    ways = {"ways": capfirst(pgettext("between ways to win a match", ", or ").join(clauses))}
    if len(ways["ways"]) > MOST_LETTERS:
        return ""
    if found.may_share:
        return _("To win or share the match: %(ways)s.") % ways
    return _("To win the match: %(ways)s.") % ways


def _taking(place: int) -> str:
    if place == 1:
        return pgettext("what you need to do", "win")
    return _("come %(place)s") % {"place": ordinal(place)}


def _clause(way: Way, names: Sequence[str]) -> str:
    def held_to(limit: int) -> str:
        return all_of([isolated(names[rival]) for rival, place in way.limits if place == limit])

    limits = sorted({place for _rival, place in way.limits})
    if limits == [way.place + 1]:
        text = _("come %(place)s ahead of %(names)s")
        return text % {"place": ordinal(way.place), "names": held_to(limits[0])}
    rivals = [
        (_("%(names)s %(place)s") if limit == len(names) else _("%(names)s %(place)s or lower"))
        % {"names": held_to(limit), "place": ordinal(limit)}
        for limit in limits
    ]
    text = _("%(result)s with %(rivals)s")
    return text % {"result": _taking(way.place), "rivals": listed(rivals)}
