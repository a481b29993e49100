"""Serves static files from where they are installed, so there is nothing to collect."""

from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from servestatic import ServeStaticASGI


def with_static_files(application: Any) -> Any:
    # Browsers revalidate on each visit, so an upgrade never mixes old scripts with new pages.
    served = ServeStaticASGI(application, max_age=0, autorefresh=settings.DEBUG)
    for finder in reversed(list(finders.get_finders())):
        for storage in getattr(finder, "storages", {}).values():
            served.add_files(storage.location, prefix=settings.STATIC_URL)
    return served
