"""Records of any length, written straight to the database."""

import random
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from games.models import Game, Match, Result, Score, Table
from rules_engine import PRESETS

START = datetime(2025, 3, 1, 23, 30, tzinfo=UTC)
ABANDONED, UNFINISHED = "abandoned", "unfinished"


class Played(NamedTuple):
    """A match. Each game is the player's place, ABANDONED or UNFINISHED."""

    games: tuple
    preset: str = "standard"
    level: str = "normal"
    players: int = 4
    place: int | None = None  # in a longer match, once it is over
    length: int | None = None
    eliminated: bool = False
    against: tuple = ()  # people's names; CPUs fill the other seats


def single(place, **details):
    return Played((place,), place=place if isinstance(place, int) else None, **details)


def varied(games, seed=1):
    """Matches that add up to `games` games: mostly single ones, under every preset."""
    rng = random.Random(seed)
    while games:
        length = min(rng.choice([1] * 8 + [3, 5]), 1 if games < 5 else 5)
        games -= length
        players = rng.choice([2, 3, 4, 4, 4, 4, 5, 6])
        places = tuple(rng.randint(1, players) for _ in range(length))
        level = rng.choice(["easy", "normal", "normal", "people"])
        yield Played(
            places,
            preset=rng.choice(["standard"] * 12 + list(PRESETS)),
            level=level,
            players=players,
            place=min(places),
            eliminated=places[0] == players and rng.random() < 0.5,
            against=("美緒", "Alexandra")[: players - 1] if level == "people" else (),
        )


def store(player, played):
    """Oldest first, a match an hour from START. The games have no moves to replay."""
    table = Table.objects.create(kind="solo", status="finished", rules={}, size=4)
    matches, scores, games, results = [], [], [], []
    for hour, one in enumerate(played):
        at = START + timedelta(hours=hour)
        match = Match(table=table, length=one.length or len(one.games), first_seat=0, started_at=at)
        matches.append(match)
        places = [place if isinstance(place, int) else None for place in one.games]
        scores.append(
            Score(
                match=match,
                position=0,
                player=player,
                place=one.place,
                points=sum(one.players - place for place in places if place),
                abandoned=ABANDONED in one.games,
            )
        )
        for position in range(1, one.players):
            name = one.against[position - 1] if position <= len(one.against) else ""
            level = "" if name else "normal"
            scores.append(Score(match=match, position=position, name=name, level=level))
        for number, (how, place) in enumerate(zip(one.games, places, strict=True), 1):
            status = {ABANDONED: "abandoned", UNFINISHED: "playing"}.get(how, "finished")
            game = Game(match=match, number=number, rules={}, hands=[], status=status)
            games.append(game)
            results.append(
                Result(
                    game=game,
                    position=0,
                    player=player,
                    place=place,
                    points=place and one.players - place,
                    eliminated=one.eliminated and number == 1,
                    abandoned=how == ABANDONED,
                    preset=one.preset,
                    level=one.level,
                    players=one.players,
                    started_at=at + timedelta(minutes=number - 1),
                )
            )
    for model, rows in ((Match, matches), (Score, scores), (Game, games), (Result, results)):
        model.objects.bulk_create(rows)
