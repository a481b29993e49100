"""How accuracy is going, and which habit costs most."""

from collections import Counter
from typing import Any

from games.board.charts import trend_chart
from games.coach.tips import TIPS
from games.history.selection import Selection
from games.models import Review
from games.puzzles import ladder
from rules_engine import scoring
from rules_engine.contrast import Theme
from rules_engine.review import FORMAT

LOOKED_AT = 200  # games, so that the cost does not grow with the record
WINDOW = 5  # reviewed games that each point of the trend averages
HABIT_GAMES = 20
FAILED_SHOWN = 12


def progress(selection: Selection) -> dict[str, Any]:
    played = selection.results().filter(place__isnull=False).order_by("-started_at", "-id")
    columns = "game", "position", "players", "started_at", "stood_in"
    recent = list(played.values_list(*columns, named=True)[:LOOKED_AT])
    reviews = Review.objects.filter(
        game__in=[row.game for row in recent], format=FORMAT, accuracy__isnull=False
    )
    found = {
        (game, seat): (pk, accuracy or 0)
        for game, seat, pk, accuracy in reviews.values_list("game", "seat", "pk", "accuracy")
    }
    mine = [row for row in recent if (row.game, row.position) in found and not row.stood_in]
    if not mine:
        return {}
    shares = [(row.started_at, found[row.game, row.position][1] / 100) for row in reversed(mine)]
    trend = trend_chart(shares, WINDOW)
    theme = _costliest(
        {found[row.game, row.position][0]: row.players for row in mine[:HABIT_GAMES]}
    )
    return {
        "accuracy_trend": trend,
        "habit": theme and TIPS[theme],
        "has_puzzles": ladder.has_puzzles(theme),
    }


def puzzle_record(identity: str | None) -> dict[str, Any]:
    failed = [
        (each, TIPS.get(each.theme), each.view.rules.in_order(each.view.hand))
        for each in ladder.failed(identity)[:FAILED_SHOWN]
    ]
    return {"puzzles": ladder.standing_of(identity), "failed_puzzles": failed}


def _costliest(players_by_review: dict[int, int]) -> Theme | None:
    """Losses count as shares of the stakes, so that chips and places compare."""
    costs = Counter[str]()
    rows = Review.objects.filter(pk__in=players_by_review)
    for pk, way, verdicts in rows.values_list("pk", "game__rules__scoring", "verdicts"):
        stakes = scoring.WAYS[way or "places"].stakes(players_by_review[pk])
        for verdict in verdicts:
            if verdict.get("theme") not in (None, Theme.SUBTLE.value):
                costs[verdict["theme"]] += verdict["loss"] / stakes
    return Theme(costs.most_common(1)[0][0]) if costs else None
