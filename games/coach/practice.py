"""Try from here: a game outside the record, from a position in a replay."""

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Player
from games.models import Seat, Table
from games.replays.finding import Replay
from games.tables import opening
from games.tables.kinds import Kind
from games.tables.refusals import NotPossible

RIVAL_LEVEL = "hard"  # for the seats that people had; a CPU keeps its level


class Practice(Kind):
    name, title = "practice", gettext_lazy("Practice")
    in_record = False

    def back_url(self, row: Table) -> str:
        """The position in the replay that it starts from."""
        query = {"move": len(row.start["moves"]), "seat": row.seats.get(level="").position}
        return reverse("replay", args=[row.start["replay"]], query=query)


def why_not(replay: Replay, move: int, seat: int) -> str:
    """Empty if there is something to try."""
    position = replay.positions[move]
    if position.is_over:
        return _("The game is over. Step back to try it another way.")
    if not position.hands[seat]:
        return _("This seat has no cards left. Step back, or choose another seat.")
    return ""


def start(player: Player, replay: Replay, move: int, seat: int, *, name: str, pace: str) -> str:
    """Seat one person at the position after `move` moves. Returns the table's key."""
    if objection := why_not(replay, move, seat):
        raise NotPossible(objection)
    game = replay.positions[move]
    seats = [
        Seat(level=who.level or RIVAL_LEVEL, name=label, named_after_id=who.player_id)
        for who, label in zip(replay.participants, replay.labels, strict=True)
    ]
    seats[seat] = Seat(player=player, name=name)
    # A copy, since the replay may be deleted with its owner's account.
    moves = list(map(str, game.moves))
    given = {"hands": game.dealt_as_text, "first": game.first, "moves": moves, "replay": replay.key}
    return opening.open_table(Practice, game.rules, seats, pace=pace, start=given)
