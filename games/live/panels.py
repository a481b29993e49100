"""The places on a table's page that features can fill, each with FEATURE/panels/PLACE.html."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from django.utils.safestring import SafeString

from games.board.fragments import fragment, render
from games.tables.snapshot import Snapshot

# Drawn with each update, for a viewer's identity.
ROOM = ("room",)  # the whole table, before the first deal
IN_ROOM = ("free_seat",)
SHARED_RESULT = ("each_person",)  # on a device that holds several seats
COVER = ("cover",)  # there too, for the seat that is next to play
# Likewise, but cached, so the values in their contexts must be hashable.
BAR = ("marks", "tag", "bar_button", "note")  # `marks` are attributes of #table; a `note` floats
TURN = ("above_hand", "action", "watching")
RESULT = ("result_note", "way_back", "way_aside", "way_on")
# Drawn once, for a request.
PAGE = ("head", "menu", "extras", "leaving")
IN_PAGE = ("invitation",)
_UNCACHED = ROOM + IN_ROOM + SHARED_RESULT + COVER + PAGE + IN_PAGE

# From the table and the viewer: whether to show a panel. A dict is its template's context.
When = Callable[[Snapshot, Any], object]

_panels: dict[str, list[tuple[str, When]]] = defaultdict(list)


def add(feature: str, places: str, when: When) -> None:
    for place in places.split():
        assert place in BAR + TURN + RESULT + _UNCACHED, place
        _panels[place].append((f"{feature}/panels/{place}.html", when))


def draw(places: Iterable[str], table: Snapshot, viewer: object) -> dict[str, SafeString]:
    """Every template gets the table's `key`."""
    drawn = dict.fromkeys(places, SafeString())
    for place in drawn:
        for template, when in _panels[place]:
            if shown := when(table, viewer):
                context = {"key": table.key} | (shown if isinstance(shown, dict) else {})
                drawn[place] += (
                    render(template, context)
                    if place in _UNCACHED
                    else fragment(template, **context)
                )
    return drawn
