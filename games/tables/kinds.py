"""What a table is for. Each feature has a subclass, found by its stored name."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from games.models import Game, Table
from rules_engine import Move

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from games.tables.snapshot import Snapshot

KINDS: dict[str, Kind] = {}


class Secret(NamedTuple):
    """Why a finished game must not be shared yet. Even `open_to` cannot take its cards away."""

    why: str
    open_to: frozenset[str] = frozenset()  # identities


class Kind:
    """The defaults suit one person against the computer."""

    name: ClassVar[str]  # as stored
    title: ClassVar[StrOrPromise] = ""  # in lists of games, if the rules do not say enough

    # Others may watch or sit. The table knows who is connected, and a CPU takes over from a leaver.
    has_company = False
    has_host = True
    among_strangers = False
    hurries = False  # someone who keeps running out of time is given less
    in_record = True
    shows_hand = True  # outside the table, as a reminder of which game it is
    hints = True
    review = True  # offered at the result
    replay = True  # likewise
    no_rematch: ClassVar[StrOrPromise] = ""  # the reason, if there is none

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            KINDS[cls.name] = cls()

    @classmethod
    def is_at(cls, table: Snapshot, viewer: object = None) -> bool:
        """It takes a viewer so that it can say when to show a panel."""
        return isinstance(table.kind, cls)

    def group_key(self, row: Table) -> str:
        """Of the club or tournament that the table belongs to."""
        return ""

    def details(self, row: Table) -> Hashable:
        """Whatever else its panels need, since they cannot read the database."""
        return None

    def why_closed(self, table: Snapshot, identity: str | None) -> str:
        """Empty if they may watch, sit or move. It may read the database."""
        if not (self.has_company or table.seats_at(identity)):
            return _(
                "This is someone else’s table. If it is yours, open it where you started the game."
            )
        return self.why_removed(table, identity)

    def why_removed(self, table: Snapshot, identity: str | None) -> str:
        if table.bars_out(identity):
            return _("The host has removed you from this table, and can let you back.")
        return ""

    def why_not(self, table: Snapshot, identity: str | None, move: Move) -> str:
        """Empty unless a person may not make this legal move."""
        return ""

    def cpu_move(self, table: Snapshot) -> Move | None:
        """If the computer's next move is not left to its level."""
        return None

    def secret(self, game: Game) -> Secret | None:
        """Asked of a finished game."""
        return None

    def spoiler(self, game_id: int, identity: str | None) -> str:
        """A warning to give before this browser is shown a game that is open to it."""
        return ""

    def continue_url(self, key: str) -> str:
        return reverse("table", args=[key])

    def back_url(self, row: Table) -> str:
        return reverse("home")


def names_of(is_wanted: Callable[[Kind], object]) -> list[str]:
    """For a query."""
    return [name for name, kind in KINDS.items() if is_wanted(kind)]
