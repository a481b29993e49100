"""Stores each place's label as it was shown, and each table's policy as it was inferred."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db import migrations
from django.db.models import Q

USUAL = {
    "of": "",
    "hosted": True,
    "strangers": False,
    "hints": True,
    "review": True,
    "replay": True,
    "rematch": True,
    "hurries": False,
    "invited": [],
}


def policy(origin: str, **differences: object) -> dict[str, object]:
    return USUAL | {"origin": origin} | differences


def fill_policies(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("games", "Table").objects
    for kind in "solo", "friends", "practice":
        tables.filter(kind=kind).update(policy=policy(kind))
    tables.filter(kind="lesson").update(policy=policy("lesson", hints=False, review=False))

    seats = apps.get_model("games", "Seat").objects
    unhosted = tables.filter(kind="friends", pk__in=seats.exclude(player=None).values("table"))
    unhosted.exclude(pk__in=seats.filter(is_host=True).values("table")).update(
        policy=policy("online", hosted=False, strangers=True, hurries=True)
    )
    for club in apps.get_model("games", "Club").objects.iterator():
        tables.filter(club=club).update(policy=policy("club", of=club.key))
    strict = dict.fromkeys(["hosted", "hints", "review", "replay", "rematch"], False)
    for event in apps.get_model("games", "Tournament").objects.iterator():
        own = policy("tournament", of=event.key, hurries=True, **strict)
        tables.filter(tournament=event).update(policy=own)
    for deal in apps.get_model("games", "DailyDeal").objects.iterator():
        start = {"hands": deal.hands, "moves": [], "seed": deal.secret}
        for kind, is_free in ("solo", False), ("practice", True):
            own = policy("daily", of=str(deal.day), hints=is_free, rematch=is_free)
            tables.filter(daily=deal, kind=kind).update(policy=own, start=start)


def looks(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in plain if unicodedata.category(c) != "Cf" and c not in "\ufe0e\ufe0f")


def number_namesakes(places: Any, group: str) -> Iterator[Any]:
    """Gives the places whose labels changed."""
    taken = defaultdict[int, set[str]](set)
    for place in list(places.exclude(name="")):
        label, copies, others = place.name, 1, taken[getattr(place, f"{group}_id")]
        while looks(label) in others:
            copies += 1
            label = f"({copies}) {place.name}"[:200]
        others.add(looks(label))
        if label != place.name:
            place.name = label
            place.save(update_fields=["name"])
            yield place


def fill_labels(apps: Any, schema_editor: Any) -> None:
    Entrant, Member, Score, Seat = (
        apps.get_model("games", name) for name in ("Entrant", "Member", "Score", "Seat")
    )
    for member in number_namesakes(Member.objects.order_by("pk"), "club"):
        if member.player_id:
            at = {"table__club": member.club_id, "table__tournament": None}
            Seat.objects.filter(player=member.player_id, **at).update(name=member.name)
            at = {f"match__{column}": value for column, value in at.items()}
            Score.objects.filter(player=member.player_id, **at).update(name=member.name)

    # The standings left out those who were removed, so they are numbered last.
    entrants = Entrant.objects.alias(is_out=Q(status="removed")).order_by("is_out", "pk")
    for entrant in number_namesakes(entrants, "tournament"):
        for table, position in entrant.sittings.values_list("table", "position"):
            Seat.objects.filter(table=table, position=position).update(name=entrant.name)
            Score.objects.filter(match__table=table, position=position).update(name=entrant.name)

    seats = Seat.objects.filter(table__kind="friends").only("name", "table")
    list(number_namesakes(seats.order_by("table", "position"), "table"))


class Migration(migrations.Migration):
    dependencies = [("games", "0014_places_and_policy")]

    operations = [
        migrations.RunPython(fill_policies, migrations.RunPython.noop),
        migrations.RunPython(fill_labels, migrations.RunPython.noop),
    ]
