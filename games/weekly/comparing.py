"""Two games on one deal, side by side."""

from typing import Any

from games.board import log
from games.board.layout import layout_html
from games.replays.finding import Replay
from games.replays.presenter import people_of
from games.set_deals.dealing import SEAT


def first_difference(mine: Replay, theirs: Replay) -> int | None:
    """The move's number. It is always the person's, since the CPUs answer alike."""
    pairs = enumerate(zip(mine.game.moves, theirs.game.moves, strict=False), 1)
    return next((number for number, (one, other) in pairs if one != other), None)


def side(replay: Replay, move: int, is_mine: bool) -> dict[str, Any]:
    move = min(move, replay.last_move)
    view, people = replay.positions[move].view(SEAT), people_of(replay, SEAT if is_mine else None)
    return {
        "name": people[SEAT].called,
        "layout": layout_html(view, interactive=False),
        "said": log.entry(view, people, replay.made_by, move)[1],
        "place": replay.game.places[SEAT],
    }
