"""Gives single games their own places, strangers' tables their aliases, and each club its own key."""

import random
from typing import Any

from django.db import migrations
from django.db.models import F, Q

from games.models.keys import new_key

MARK = "\u2063"
TRAITS = ["Bold", "Brave", "Calm", "Clever", "Gentle", "Jolly", "Kind", "Lucky", "Sunny", "Swift"]
ANIMALS = ["Cat", "Dog", "Owl", "Penguin", "Lion", "Mouse", "Koala"]
TYPED = ~Q(name="") & ~Q(name__startswith=MARK)


def correct_places(apps: Any, schema_editor: Any) -> None:
    scores = apps.get_model("games", "Score").objects
    single = scores.filter(match__length=1, place__isnull=False, match__games__status="finished")
    by_points = single.filter(match__games__rules__scoring__in=["chips", "pips"])
    for pk, position, places in list(
        by_points.values_list("pk", "position", "match__games__places")
    ):
        scores.filter(pk=pk).update(place=places[position])


def alias_unlike(taken: list[str]) -> str:
    used = {word for name in taken for word in name.removeprefix(MARK).split()}
    trait, animal = (
        random.choice([w for w in words if w not in used]) for words in (TRAITS, ANIMALS)
    )
    return f"{MARK}{trait} {animal}"


def give_aliases(apps: Any, schema_editor: Any) -> None:
    """At the table itself. Its games keep, in their replays, the names that they were played under."""
    tables = apps.get_model("games", "Table").objects
    for table in list(tables.filter(Q(listed=True) | Q(policy__strangers=True))):
        taken = list(table.seats.exclude(TYPED).values_list("name", flat=True))
        for seat in table.seats.filter(TYPED):
            seat.name = alias_unlike(taken)
            seat.save(update_fields=["name"])
            taken.append(seat.name)
        table.announcements.filter(TYPED).exclude(kind="removed").delete()
        table.announcements.filter(TYPED).update(name=alias_unlike(taken))
        policy = table.policy | {"strangers": True}
        tables.filter(pk=table.pk).update(policy=policy, rules_name="", revision=F("revision") + 1)


def give_recovery_keys(apps: Any, schema_editor: Any) -> None:
    """A new column has one value in every row."""
    clubs = apps.get_model("games", "Club").objects
    for pk in list(clubs.values_list("pk", flat=True)):
        clubs.filter(pk=pk).update(recovery_key=new_key())


class Migration(migrations.Migration):
    dependencies = [("games", "0020_club_recovery_key")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (correct_places, give_aliases, give_recovery_keys)
    ]
