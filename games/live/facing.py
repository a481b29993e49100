"""Whose side of the table a browser is shown, when it may hold several seats."""

from typing import NamedTuple

from games.tables.snapshot import Sitter, Snapshot


class Facing(NamedTuple):
    identity: str | None  # whom the table's controls act for
    seat: Sitter | None  # whose hand may be shown
    is_shared: bool = False  # so that nobody is "You"
    covered: Sitter | None = None  # the next on the device to play, while no hand is shown
    is_uncovered: bool = False


def facing(table: Snapshot, device: str | None, uncover: bool = False) -> Facing:
    """Nothing is stored of an uncovered hand, so a reload or another tab gets the cover."""
    seats, speaker = table.seats_at(device), table.speaker(device)
    if len(seats) < 2:
        return Facing(speaker, seats[0] if seats else None)
    if table.deal is None or not table.is_playing:
        return Facing(speaker, None, is_shared=True)
    game = table.deal.game
    playing = [seat for seat in seats if game.seats[seat.position].cards]
    # After a gift, play goes on from whoever asked for it.
    asker = game.view(None).asker
    start = game.turn if asker is None else asker + 1
    playing.sort(key=lambda s: (s.position != game.turn, (s.position - start) % game.players))
    here = {seat.position for seat in seats}
    last = next((turn.seat for turn in reversed(game.history) if turn.seat in here), None)
    # Whoever moved last is still holding the device, even if that was their last card.
    if not playing or [seat.position for seat in playing] == [last]:
        return Facing(speaker, (playing or seats)[0], is_shared=True)
    if uncover and table.to_move == playing[0]:
        return Facing(speaker, playing[0], is_shared=True, is_uncovered=True)
    return Facing(speaker, None, is_shared=True, covered=playing[0])
