"""The lines of a record: each match, with the player's games in it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery

from games.history.filters import LEVELS, RULES
from games.models import Progress, Result, Review, Score
from games.replays.finding import closed_to
from games.tables.kinds import KINDS, Kind
from games.words import seat_names
from games.words.scoring_words import SCORING_WORDS, ScoringWords
from rules_engine.review import FORMAT

_SCORE_COLUMNS = (
    "match",
    "position",
    "player",
    "name",
    "level",
    "place",
    "points",
    "abandoned",
    "match__length",
    "match__table__key",
    "match__table__kind",
    "player__identity",
)


class GameLine(NamedTuple):
    number: int
    started_at: datetime
    preset: str
    level: str
    players: int
    place: int | None
    points: int | None
    eliminated: bool
    abandoned: bool
    hints: int
    rating: int | None  # after a rated game
    rating_change: int | None
    rated: bool
    excused: bool
    stood_in: bool
    accuracy: float | None  # once it is reviewed
    scoring: str | None  # unnamed when it is by places
    replay_key: str  # empty unless the game was played to its end

    @property
    def words(self) -> ScoringWords:
        return SCORING_WORDS[self.scoring or "places"]

    @property
    def score(self) -> str:
        return self.words.phrase(self.points or 0)

    @property
    def rules_name(self) -> str:
        return str(RULES.get(self.preset, self.preset))

    @property
    def level_name(self) -> str:
        return str(LEVELS.get(self.level, self.level))


@dataclass(frozen=True)
class Entry:
    """A single game is a match of length one."""

    length: int
    place: int | None
    points: int
    abandoned: bool
    continue_url: str  # empty unless there is something to continue
    name: str
    opponents: list[str]
    games: list[GameLine]
    kind: Kind  # of its table

    @property
    def score(self) -> str:
        return self.games[0].words.phrase(self.points)

    @property
    def match_key(self) -> str:
        """Opens the match's page, once one of its games can be replayed."""
        keys = [game.replay_key for game in self.games if game.replay_key]
        return keys[-1] if keys and self.length > 1 else ""


def entries(player_id: int, matches: Iterable[int]) -> list[Entry]:
    """The player's part in `matches`, newest first. A few queries, however many there are."""
    rows = []
    seats: dict[int, dict[int, tuple[str, str]]] = defaultdict(dict)
    for score in (
        Score.objects.filter(match__in=matches)
        .order_by("-match", "position")
        .values(*_SCORE_COLUMNS)
    ):
        seats[score["match"]][score["position"]] = score["name"], score["level"]
        if score["player"] == player_id:
            rows.append(score)
    results = Result.objects.filter(game__match__in=matches)
    keys = results.values_list("game__replay_key", flat=True)
    games = _games(results, closed_to(rows[0]["player__identity"], keys) if rows else set())

    found = []
    for score in rows:
        match, position = score["match"], score["position"]
        names = dict(zip(seats[match], seat_names(seats[match].values()), strict=True))
        over, kind = score["place"] or score["abandoned"], KINDS[score["match__table__kind"]]
        found.append(
            Entry(
                length=score["match__length"],
                place=score["place"],
                points=score["points"],
                abandoned=score["abandoned"],
                continue_url="" if over else kind.continue_url(score["match__table__key"]),
                name=names.pop(position),
                opponents=list(names.values()),
                games=games[match, position],
                kind=kind,
            )
        )
    return found


def _games(results: QuerySet[Result], closed: set[str]) -> dict[tuple[int, int], list[GameLine]]:
    """By match and seat."""
    games = defaultdict(list)
    review = Review.objects.filter(game=OuterRef("game"), seat=OuterRef("position"), format=FORMAT)
    results = results.annotate(accuracy=Subquery(review.values("accuracy")))
    columns = ("game__number", *GameLine._fields[1:-2], "game__rules__scoring", "game__replay_key")
    for match, position, status, *values in results.order_by("game__number").values_list(
        "game__match_id", "position", "game__status", *columns
    ):
        line = GameLine(*values)
        if status != Progress.FINISHED or line.abandoned or line.replay_key in closed:
            line = line._replace(replay_key="")
        games[match, position].append(line)
    return games
