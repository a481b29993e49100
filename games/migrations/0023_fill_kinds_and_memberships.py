"""Stores each table's kind, and gives a seat's row to those who were barred or came late."""

from typing import Any

from django.db import migrations


def fill_kinds(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("games", "Table").objects
    tables.filter(policy__origin="friends", policy__strangers=True).update(aliased=True)
    shut = tables.filter(policy__hosted=False, policy__rematch=False)
    shut.exclude(policy__origin="tournament").update(closed=True)
    tables.filter(policy__origin="daily", kind="practice").update(kind="daily_practice")
    tables.filter(policy__origin="daily", kind="solo").update(kind="daily")
    tables.filter(policy__origin="week").update(kind="weekly")
    for kind in "online", "club", "tournament":
        tables.filter(policy__origin=kind).update(kind=kind)

    seats = apps.get_model("games", "Seat").objects
    for policy in tables.filter(kind="club").values_list("policy", flat=True).iterator():
        if invited := policy.get("invited"):
            seats.filter(pk__in=invited, level="").update(invited=True)


def give_clubs_their_weekly_tables(apps: Any, schema_editor: Any) -> None:
    Table, Seat, Score, Result, WeekDeal, WeekAttempt = (
        apps.get_model("games", name)
        for name in ("Table", "Seat", "Score", "Result", "WeekDeal", "WeekAttempt")
    )
    clubs = dict(WeekDeal.objects.values_list("pk", "club"))
    for pk, policy in list(Table.objects.filter(kind="weekly").values_list("pk", "policy")):
        Table.objects.filter(pk=pk).update(club=clubs.get(int(policy["of"])))
    # A member who had moved to a new phone left their finished attempts behind.
    attempts = WeekAttempt.objects.exclude(game=None).exclude(member__player=None)
    columns = "member__player", "game", "game__match", "game__match__table"
    for player, game, match, table in list(attempts.values_list(*columns)):
        Seat.objects.filter(table=table, position=0).update(player=player)
        Score.objects.filter(match=match, position=0).update(player=player)
        Result.objects.filter(game=game, position=0).update(player=player)


def seat_outsiders(apps: Any, schema_editor: Any) -> None:
    Table, Seat, Latecomer = (apps.get_model("games", n) for n in ("Table", "Seat", "Latecomer"))
    players = apps.get_model("accounts", "Player").objects
    for table in list(Table.objects.exclude(barred=[])):
        removals = table.announcements.filter(kind="removed").order_by("pk")
        names = dict(removals.values_list("player", "name"))
        for player in players.filter(identity__in=table.barred):
            removed = {"status": "removed", "name": names.get(player.pk, "")}
            Seat.objects.get_or_create(table=table, player=player, defaults=removed)
    for late in list(Latecomer.objects.order_by("pk")):
        row = {"table_id": late.table_id, "player_id": late.player_id}
        Seat.objects.get_or_create(**row, defaults={"name": late.name})


class Migration(migrations.Migration):
    dependencies = [("games", "0022_kinds_and_memberships")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (fill_kinds, give_clubs_their_weekly_tables, seat_outsiders)
    ]
