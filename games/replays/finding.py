"""The finished games that a replay key opens: those played here, and uploaded records."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import accumulate
from typing import Any

from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

import rules_engine
from accounts.models import Player
from accounts.names import MAX_STORED_LENGTH
from games import words
from games.models import Game, Progress, Upload
from games.tables.kinds import KINDS, Kind, Secret, names_of
from games.words import aliases
from rules_engine import Record, record
from rules_engine.seal import Seal

HARD = "Hard"  # its name as stored in a game that it played; each reader gets their own language
LONGEST_UPLOADED_NAME = 32  # so that a sentence with a name in it still fits the table


# No record may hold control characters, and direction overrides reorder the text around them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True)
class Participant:
    name: str
    level: str = ""
    identity: str | None = None
    player_id: int | None = None  # whose name it is
    face: str | None = None
    keeper: str | None = None  # the identity of the device, for someone who shares another's

    @property
    def shown_face(self) -> str:
        return aliases.face_of(self.name) or self.face or ""


@dataclass(frozen=True)
class Replay:
    """It knows nothing of the table, so no page made from it can give the table's key away."""

    key: str
    game: rules_engine.Game
    participants: tuple[Participant, ...]
    match_places: tuple[tuple[int, ...], ...]  # of each game of the match, up to this one
    match_points: tuple[tuple[int, ...], ...]
    made_by: tuple[str, ...] = ()
    played_at: datetime | None = None  # unknown for an upload
    number: int = 1
    length: int = 1
    match_keys: dict[int, str] = field(default_factory=dict)  # the finished games, by number
    game_id: int | None = None  # one of these two is set
    upload_id: int | None = None
    is_practice: bool = False
    seal: Seal | None = None
    secret: Secret | None = None
    kind: Kind | None = None  # of its table

    @property
    def source(self) -> dict[str, Any]:
        """The column by which a row refers to this game or upload."""
        return {"game_id": self.game_id} if self.game_id else {"upload_id": self.upload_id}

    @property
    def is_secret(self) -> bool:
        return self.secret is not None

    @property
    def why_secret(self) -> str:
        return self.secret.why if self.secret else ""

    def is_closed_to(self, identity: str | None) -> bool:
        return self.secret is not None and identity not in self.secret.open_to

    @cached_property
    def positions(self) -> list[rules_engine.Game]:
        """The deal, and the game after each move."""
        dealt = self.game.as_dealt()
        return list(accumulate(self.game.moves, rules_engine.Game.play, initial=dealt))

    @property
    def last_move(self) -> int:
        return len(self.game.history)

    def seat_of(self, identity: str | None) -> int | None:
        seats = (n for n, who in enumerate(self.participants) if who.identity == identity)
        return next(seats, None) if identity else None

    def seat_called_you(self, device: str | None) -> int | None:
        """None on a shared device, where any of its people may be looking."""
        is_shared = any(who.keeper and who.keeper == device for who in self.participants)
        return None if is_shared else self.seat_of(device)

    def names(self, longest: int) -> list[str]:
        """A different name for each seat, cut to `longest` before namesakes are numbered."""
        return words.seat_names((_cut(who.name, longest), who.level) for who in self.participants)

    @cached_property
    def labels(self) -> list[str]:
        """What the seats were called at the table. Only an upload's names can be too long."""
        return self.names(LONGEST_UPLOADED_NAME if self.upload_id else MAX_STORED_LENGTH)

    def as_record(self) -> Record:
        names = self.names(record.MAX_NAME_LENGTH)
        if max(map(len, names)) > record.MAX_NAME_LENGTH:  # no room for what `seat_names` adds
            names = self.names(record.MAX_NAME_LENGTH - len("(2) CPU ()"))
        return Record(self.game, tuple(names), self.seal)


def find(key: str) -> Replay | None:
    """None also for a game that is unfinished or abandoned, whoever asks."""
    finished = Game.objects.filter(status=Progress.FINISHED).select_related("match__table")
    if game := finished.filter(replay_key=key).first():
        return _played(game)
    upload = Upload.objects.filter(replay_key=key).first()
    return _uploaded(upload) if upload else None


def secret_of(game: Game) -> Secret | None:
    """The one check of who may see a finished game."""
    return KINDS[game.match.table.kind].secret(game)


def why_secret(game: Game) -> str:
    return secret.why if (secret := secret_of(game)) else ""


def closed_to(identity: str | None, replay_keys: Iterable[str]) -> set[str]:
    """Those of these replays that no page should offer to this person."""
    doubtful = names_of(lambda kind: not kind.replay)
    rows = Game.objects.filter(replay_key__in=replay_keys, match__table__kind__in=doubtful)
    return {
        game.replay_key
        for game in rows.select_related("match__table")
        if (secret := secret_of(game)) and identity not in secret.open_to
    }


def store(found: Record, uploader: Player | None = None, *, is_by_hard: bool = False) -> str:
    """Keep a finished game's record, and return its replay key."""
    names = found.players and tuple(map(_printable, found.players))
    kept = Record(found.game, names, found.seal)
    mark = {"by_hard": True} if is_by_hard else {}
    return Upload.objects.create(player=uploader, record=record.as_dict(kept) | mark).replay_key


def _played(game: Game) -> Replay:
    moves = list(game.moves.values_list("text", "by"))
    kind = KINDS[game.match.table.kind]
    seats: QuerySet[Any]
    if kind.in_record:
        seats = game.match.scores.annotate(whose=F("player"))
    else:  # it has no scores
        seats = game.match.table.seats.annotate(whose=Coalesce("player", "named_after"))
    who: Iterable[tuple[Any, ...]] = seats.order_by("position").values_list(
        "name", "level", "player__identity", "whose", "player__face", "player__keeper__identity"
    )
    finished = game.match.games.filter(status=Progress.FINISHED).order_by("number")
    games = list(finished.values_list("number", "replay_key", "places", "points"))
    so_far = [(places, points) for number, _key, places, points in games if number <= game.number]
    return Replay(
        key=game.replay_key,
        game=game.as_dealt().play_all(text for text, _by in moves),
        participants=tuple(Participant(_printable(name), *rest) for name, *rest in who),
        match_places=tuple(tuple(places) for places, _points in so_far),
        match_points=tuple(tuple(points) for _places, points in so_far),
        made_by=tuple(by for _text, by in moves),
        played_at=game.started_at,
        number=game.number,
        length=game.match.length,
        match_keys={number: key for number, key, *_result in games},
        game_id=game.pk,
        is_practice=not kind.in_record,
        kind=kind,
        seal=game.seal(),
        secret=secret_of(game),
    )


def _uploaded(upload: Upload) -> Replay:
    stored = upload.record
    rules = rules_engine.Rules(**stored["rules"])
    dealt = rules_engine.Game.from_hands(rules, stored["hands"], stored.get("first", 0))
    game = dealt.play_all(stored["moves"])
    names = stored.get("players") or [""] * game.players
    if "by_hard" in stored:
        names = [str(words.LEVEL_NAMES["hard"]) if name == HARD else name for name in names]
    return Replay(
        key=upload.replay_key,
        game=game,
        participants=tuple(
            Participant(name or _("Player %(number)d") % {"number": number})
            for number, name in enumerate(names, 1)
        ),
        match_places=(game.places,),
        match_points=(game.points,),
        upload_id=upload.pk,
        is_practice="by_hard" in stored,
        seal=Seal(stored["seal"], stored["salt"]) if "seal" in stored else None,
    )


def _printable(name: str) -> str:
    return _UNPRINTABLE.sub("", name).strip()


def _cut(name: str, longest: int) -> str:
    return name if len(name) <= longest else f"{name[: longest - 1]}…"
