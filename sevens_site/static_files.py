"""Serves static files from where they are installed, so there is nothing to collect."""

from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from servestatic import ServeStaticASGI


def with_static_files(application: Any) -> Any:
    served = ServeStaticASGI(
        application,
        max_age=0,
        autorefresh=settings.DEBUG,
        # An address with the files' fingerprint in it never changes its content.
        immutable_file_test=lambda path, url: (
            not settings.DEBUG and url.startswith(settings.STATIC_URL)
        ),
    )
    for finder in reversed(list(finders.get_finders())):
        for storage in getattr(finder, "storages", {}).values():
            for prefix in {"/static/", settings.STATIC_URL}:
                served.add_files(storage.location, prefix=prefix)
    return served
