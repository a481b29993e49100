"""Which games count, and what they add up to.

A game is worth the share of the other members in it that you finished ahead of. So it weighs the
same at any size of table and under any scoring, and CPUs and visitors change nothing.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db import transaction

from games.models import Club, ClubGame, ClubResult, Member, Progress, Result, Standing
from rules_engine.rules import MAX_PLAYERS

WALKED_OUT = MAX_PLAYERS + 1  # as a place
WHOLE = 120  # a game's worth, which halves and one to five rivals all divide


class Counted(NamedTuple):
    game_id: int
    season: int
    places: dict[int, int]  # by member


def count(club: Club, game_ids: Iterable[int]) -> set[int]:
    """Counting a game again changes nothing. Returns the members who played in these."""
    if not (games := list(game_ids)):
        return set()
    members = dict(club.members.filter(status=Member.Status.IN).values_list("player", "pk"))
    results = Result.objects.filter(
        game__in=games, game__status=Progress.FINISHED, player__in=members.keys() - {None}
    )
    with recounting(club, games):
        rows = list(results.values_list("pk", "player", "game"))
        earlier = ClubResult.objects.filter(result__game__in=games)
        seasons = dict(earlier.values_list("result__game", "season"))
        taken = set(earlier.values_list("result__game", "member"))
        ClubResult.objects.bulk_create(
            (
                ClubResult(
                    result_id=pk, member_id=members[who], season=seasons.get(game, club.season)
                )
                for pk, who, game in rows
                if (game, members[who]) not in taken
            ),
            ignore_conflicts=True,
        )
    return {members[who] for _pk, who, _game in rows}


@contextmanager
def recounting(club: Club, game_ids: Collection[int]) -> Iterator[None]:
    """Around any change to these games' `ClubResult`s."""
    with transaction.atomic():
        _add(counted(game_ids), -1)
        ClubGame.objects.filter(game__in=game_ids).delete()
        yield
        _store(club, counted(game_ids))


@transaction.atomic
def rebuild(club: Club) -> None:
    """Add everything up again from the games."""
    Standing.objects.filter(member__club=club).delete()
    club.games.all().delete()
    results = ClubResult.objects.filter(member__club=club)
    _store(club, counted(results.values_list("result__game", flat=True)))


def counted(game_ids: Iterable[int]) -> list[Counted]:
    """Those of these games that two members played in themselves."""
    rows = ClubResult.objects.filter(result__game__in=game_ids, result__stood_in=False)
    games: dict[int, Counted] = {}
    for game, season, member, place in rows.values_list(
        "result__game", "season", "member", "result__place"
    ):
        games.setdefault(game, Counted(game, season, {})).places[member] = place or WALKED_OUT
    return [game for game in games.values() if len(game.places) > 1]


def _store(club: Club, games: list[Counted]) -> None:
    _add(games, 1)
    ClubGame.objects.bulk_create(
        ClubGame(club=club, season=game.season, game_id=game.game_id) for game in games
    )


def _add(games: list[Counted], times: int) -> None:
    played = defaultdict[tuple[int, int], list[Counted]](list)
    for game in games:
        for member in game.places:
            played[member, game.season].append(game)
    # In one order, so that two tables cannot deadlock. In bulk, for a tournament's whole round.
    new = (Standing(member_id=member, season=season) for member, season in sorted(played))
    Standing.objects.bulk_create(new, ignore_conflicts=True)
    theirs = Standing.objects.filter(
        member__in={member for member, _season in played}, season__in={g.season for g in games}
    )
    rows = list(theirs.select_for_update().order_by("member_id", "season"))
    for row in rows:
        for game in played[row.member_id, row.season]:
            _add_game(row, game.places, times)
    sums = ["games", "wins", "shares", "rivals"]
    Standing.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["pk"], update_fields=sums
    )


def _add_game(row: Standing, places: dict[int, int], times: int) -> None:
    mine = places[row.member_id]
    row.games += times
    row.wins += times * (mine == 1)
    for rival, theirs in places.items():
        if rival != row.member_id:
            halves = 2 * (mine < theirs) + (mine == theirs)
            row.shares += times * halves * WHOLE // (2 * (len(places) - 1))
            met, ahead, behind = row.rivals.pop(str(rival), (0, 0, 0))
            if met := met + times:
                ahead, behind = ahead + times * (mine < theirs), behind + times * (mine > theirs)
                row.rivals[str(rival)] = [met, ahead, behind]
