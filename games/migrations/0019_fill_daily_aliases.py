"""Gives each earlier attempt at a daily deal a made-up name for the ranking."""

from collections import defaultdict
from typing import Any

from django.db import migrations

from games.words import aliases

ROWS_AT_ONCE = 500


def fill(apps: Any, schema_editor: Any) -> None:
    attempts = apps.get_model("games", "Attempt").objects
    named = defaultdict(list)
    for pk in attempts.filter(ranked=True).values_list("pk", flat=True):
        named[aliases.new("", ())].append(pk)
    for alias, pks in named.items():
        for start in range(0, len(pks), ROWS_AT_ONCE):
            attempts.filter(pk__in=pks[start : start + ROWS_AT_ONCE]).update(alias=alias)


class Migration(migrations.Migration):
    dependencies = [("games", "0018_uploaders_and_daily_aliases")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
