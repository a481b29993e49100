"""What house rules add to a table, and to a person's data."""

from typing import Any

from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Owner, User
from accounts.signals import data_requested
from games.house_rules.links import Link
from games.live import panels
from games.models import HouseRules
from games.tables.snapshot import Snapshot


def custom_rules(table: Snapshot, request: HttpRequest) -> object:
    link = Link(table.rules, table.length, table.rules_name, table.size)
    return table.rules.preset_name is None and {"link": link}


@receiver(data_requested)
def section(user: Owner, **kwargs: object) -> dict[str, Any]:
    kept = HouseRules.objects.values("name", "rules", "length", "players")
    return {"house_rules": list(kept.filter(user=user)) if isinstance(user, User) else []}


panels.add("house_rules", "menu", custom_rules)
