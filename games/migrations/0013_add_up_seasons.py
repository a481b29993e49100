"""Adds up the seasons that clubs played before their standings were stored."""

from collections import defaultdict
from typing import Any

from django.db import migrations

WALKED_OUT, WHOLE = 7, 120


def add_up(apps: Any, schema_editor: Any) -> None:
    ClubGame, Standing = (apps.get_model("games", name) for name in ("ClubGame", "Standing"))
    games: dict[Any, dict[int, int]] = defaultdict(dict)
    results = apps.get_model("games", "ClubResult").objects.filter(result__stood_in=False)
    for *game, member, place in results.values_list(
        "member__club", "season", "result__game", "member", "result__place"
    ):
        games[tuple(game)][member] = place or WALKED_OUT
    games = {game: places for game, places in games.items() if len(places) > 1}

    rows = {}
    for (_club, season, _game), places in games.items():
        for member, mine in places.items():
            if (member, season) not in rows:
                rows[member, season] = Standing(member_id=member, season=season)
            row = rows[member, season]
            row.games += 1
            row.wins += mine == 1
            for rival, theirs in places.items():
                if rival != member:
                    halves = 2 * (mine < theirs) + (mine == theirs)
                    row.shares += halves * WHOLE // (2 * (len(places) - 1))
                    met, ahead, behind = row.rivals.get(str(rival), (0, 0, 0))
                    ahead, behind = ahead + (mine < theirs), behind + (mine > theirs)
                    row.rivals[str(rival)] = [met + 1, ahead, behind]

    Standing.objects.bulk_create(rows.values(), batch_size=500)
    ClubGame.objects.bulk_create(
        (ClubGame(club_id=club, season=season, game_id=game) for club, season, game in games),
        batch_size=500,
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0012_standings_and_plans")]

    operations = [migrations.RunPython(add_up, migrations.RunPython.noop)]
