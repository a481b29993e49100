"""A table at one revision, as a value that threads and sockets can share."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

import rules_engine
from games.models import Move, Table
from games.tables.kinds import Kind
from games.words import aliases, seat_names
from games.words.rule_words import rules_name


class Outsider(NamedTuple):
    """Someone without a position: removed, or waiting for the next match."""

    id: int  # of their seat's row
    identity: str
    device: str  # the identity of whoever's browser they play in
    name: str
    went_along: bool  # removed with the owner of their device

    @property
    def label(self) -> str:
        return aliases.shown(self.name)


class Asker(NamedTuple):
    """Someone in another browser who says that a seat is theirs."""

    id: int  # of the player
    identity: str
    refused: bool


@dataclass(frozen=True)
class Sitter:
    """Whoever is in a seat."""

    id: int
    position: int
    player_id: int | None
    identity: str | None
    name: str
    level: str  # empty for a person
    is_host: bool
    ready: bool
    absent_since: datetime | None
    avatar: str
    reaction: str
    reacted_at: datetime | None
    stands_in: bool = False  # a CPU that has taken over from the person named
    timing_out: bool = False
    is_opener: bool = False
    login_stamp: int | None = None  # None but for an account
    face: str = ""  # if they have picked one
    may_hint: bool = False
    invited: bool = False
    rank: int = 0
    asked_by: Asker | None = None
    keeper: str | None = None  # the identity of the device, for someone who shares another's

    def __hash__(self) -> int:
        return self.id

    @property
    def is_here(self) -> bool:
        return self.is_person and self.absent_since is None

    @property
    def is_person(self) -> bool:
        return not self.level

    @property
    def is_account(self) -> bool:
        return self.login_stamp is not None


def labels_of(seats: tuple[Sitter, ...]) -> list[str]:
    """What each seat is called. It stays the same when a CPU takes a seat over."""
    return seat_names((seat.name, "" if seat.stands_in else seat.level) for seat in seats)


class News(NamedTuple):
    id: int
    kind: str
    identity: str
    name: str
    at: datetime


class RatedSeat(NamedTuple):
    position: int
    rating: int | None  # once the game has counted
    change: int | None


@dataclass(frozen=True)
class Deal:
    """The game on the table. It holds every hand: show it only through `game.view(seat)`."""

    id: int
    match_id: int
    number: int
    replay_key: str
    game: rules_engine.Game
    made_by: tuple[str, ...]  # each move's Move.By
    earlier_places: tuple[tuple[int, ...], ...]  # of the match's earlier games
    earlier_points: tuple[tuple[int, ...], ...]
    seal: str = ""  # the hash, which anyone may see
    rated: tuple[RatedSeat, ...] = ()

    def __hash__(self) -> int:
        return hash((self.id, len(self.made_by)))

    @property
    def match_places(self) -> tuple[tuple[int, ...], ...]:
        """The places in each finished game of the match."""
        return (*self.earlier_places, *([self.game.places] if self.game.is_over else []))

    def makers(self, position: int) -> list[str]:
        """Who made each of a seat's moves. A stop is left out, since it may have made itself."""
        turns = zip(self.game.history, self.made_by, strict=True)
        return [by for t, by in turns if t.seat == position and t.move != rules_engine.STOP]

    def stood_in_for(self, position: int) -> bool:
        """Whether the computer made most of this person's moves."""
        makers = self.makers(position)
        return 2 * makers.count(Move.By.PERSON) < len(makers)

    @property
    def match_points(self) -> tuple[tuple[int, ...], ...]:
        return (*self.earlier_points, *([self.game.points] if self.game.is_over else []))


@dataclass(frozen=True)
class Snapshot:
    id: int
    key: str
    kind: Kind
    status: str
    version: int
    revision: int
    rules: rules_engine.Rules
    size: int
    length: int
    timer: int
    listed: bool
    pace: str
    skipping: bool
    turn_started_at: datetime
    seats: tuple[Sitter, ...]
    deal: Deal | None
    created_at: datetime
    group_key: str = ""
    details: Any = None  # as its kind gives them
    aliased: bool = False
    closed: bool = False
    rated: bool = False
    cpu_seed: str = field(default="", repr=False)  # so that CPUs play a shared deal alike
    news: tuple[News, ...] = ()  # the latest, oldest first
    bars: tuple[Outsider, ...] = ()
    latecomers: tuple[Outsider, ...] = ()
    frozen: bool = False
    rules_name: str = ""  # if they are house rules with a name
    wins: tuple[int, ...] = ()  # by seat, once a rematch has ended: of all the matches here

    def __hash__(self) -> int:
        return hash((self.key, self.revision))

    @property
    def is_playing(self) -> bool:
        return self.status == Table.Status.PLAYING

    @property
    def in_match(self) -> bool:
        return self.is_playing or self.status == Table.Status.BETWEEN_GAMES

    @property
    def with_strangers(self) -> bool:
        return self.aliased or self.kind.among_strangers

    @property
    def rules_title(self) -> str:
        is_shown = self.rules_name and not self.with_strangers
        return self.rules_name if is_shown else str(rules_name(self.rules))

    @property
    def people(self) -> list[Sitter]:
        return [seat for seat in self.seats if seat.is_person]

    @property
    def guests(self) -> list[Sitter]:
        """Those who cannot simply log in on another device."""
        return [seat for seat in self.people if seat.keeper or not seat.is_account]

    @property
    def to_move(self) -> Sitter | None:
        return self.seats[self.deal.game.turn] if self.deal and self.is_playing else None

    @property
    def only_cpus_left(self) -> bool:
        if self.deal is None or not self.is_playing:
            return False
        return not any(self.deal.game.seats[seat.position].cards for seat in self.people)

    @property
    def in_last_game(self) -> bool:
        return self.deal is not None and self.is_playing and self.deal.number == self.length

    @property
    def is_paused(self) -> bool:
        return self.frozen or not any(seat.is_here for seat in self.seats)

    @property
    def is_hosted(self) -> bool:
        return self.kind.has_host and not self.closed

    @property
    def is_among_friends(self) -> bool:
        """People give their names here, and trust each other with a seat."""
        return self.kind.has_company and self.is_hosted and not self.with_strangers

    @property
    def may_go_on(self) -> bool:
        return self.in_match or not (self.kind.no_rematch or self.closed)

    @property
    def awaits_next_game(self) -> bool:
        return self.deal is not None and not self.is_playing

    @property
    def everyone_here_is_ready(self) -> bool:
        here = [seat for seat in self.seats if seat.is_here]
        return self.awaits_next_game and bool(here) and all(seat.ready for seat in here)

    @property
    def labels(self) -> list[str]:
        return labels_of(self.seats)

    def bars_out(self, identity: str | None) -> bool:
        return any(bar.identity == identity for bar in self.bars)

    def is_latecomer(self, device: str | None) -> bool:
        return any(device in (each.identity, each.device) for each in self.latecomers)

    def seat_of(self, identity: str | None) -> Sitter | None:
        for seat in self.seats if identity else ():
            if seat.identity == identity:
                return seat
        return None

    def seats_at(self, device: str | None) -> list[Sitter]:
        """Those who play in this browser."""
        return (
            [seat for seat in self.seats if device in (seat.identity, seat.keeper)]
            if device
            else []
        )

    def speaker(self, device: str | None) -> str | None:
        """Who acts for this browser in all but moves: its host, or else its own player."""
        seats = self.seats_at(device)
        first = min(seats, key=lambda s: (not s.is_host, s.identity != device), default=None)
        return first.identity if first else device

    def mover_at(self, device: str | None) -> Sitter | None:
        """Whoever is to move, if they are in this browser; or else its speaker."""
        is_here = self.to_move in self.seats_at(device)
        return self.to_move if is_here else self.seat_of(self.speaker(device))

    def why_closed(self, identity: str | None) -> str:
        """Pages, actions and sockets all ask, of seated people too."""
        return self.kind.why_closed(self, identity)
