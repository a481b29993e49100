from typing import Any

from django.core.management import CommandError
from django.core.management.commands import loaddata
from django.db import connections

from sevens_site.backups import databases


class Command(loaddata.Command):
    """Django's would overwrite every row whose id is also in the file."""

    def handle(self, *files: Any, **options: Any) -> None:
        if databases.has_data(connections[options["database"]]):
            raise CommandError("This database already has data. Load into an empty one.")
        super().handle(*files, **options)
