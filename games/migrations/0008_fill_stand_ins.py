"""Works out the new columns for tables and games that were stored without them."""

from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery

import rules_engine


def fill(apps: Any, schema_editor: Any) -> None:
    Table, Seat, Score, Game, Move = (
        apps.get_model("games", name) for name in ("Table", "Seat", "Score", "Game", "Move")
    )
    hosts = Seat.objects.filter(table=OuterRef("pk"), is_host=True)
    Table.objects.filter(kind="friends").update(opener=Subquery(hosts.values("player")[:1]))

    namesakes = Score.objects.filter(
        match__table=OuterRef("table"), position=OuterRef("position"), name=OuterRef("name")
    )
    Seat.objects.exclude(level="").exclude(name="").update(
        stands_in=True, named_after=Subquery(namesakes.order_by("-pk").values("player")[:1])
    )

    covered = Move.objects.filter(by__in=["timer", "cover"]).values("game")
    for row in Game.objects.filter(pk__in=covered, status="finished").iterator():
        moves = list(row.moves.order_by("number").values_list("text", "by"))
        game = rules_engine.Game.from_hands(rules_engine.Rules(**row.rules), row.hands)
        turns = game.play_all(text for text, _ in moves).history
        for result in row.results.filter(abandoned=False):
            makers = [
                by
                for turn, (_, by) in zip(turns, moves, strict=True)
                if turn.seat == result.position
            ]
            if 2 * makers.count("person") < len(makers):
                row.results.filter(pk=result.pk).update(stood_in=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0007_stand_ins_news_chores")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
