"""Serves static files from where they are installed, so there is nothing to collect."""

import logging
import shutil
import tempfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

logger = logging.getLogger(__name__)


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
    folders = [
        Path(storage.location)
        for finder in reversed(list(finders.get_finders()))
        for storage in getattr(finder, "storages", {}).values()
    ]
    for folder in folders if settings.DEBUG else _compressed(folders):
        for prefix in {"/static/", settings.STATIC_URL}:
            served.add_files(str(folder), prefix=prefix)
    return served


def _compressed(folders: list[Path]) -> list[Path]:
    """ServeStatic sends the .gz beside a file, and the package's folder may be read-only."""
    copy = settings.DATA_DIR / settings.STATIC_URL.strip("/")
    try:
        if not copy.exists():
            _compress(folders, copy)
    except OSError as error:
        if not copy.exists():  # else another process got there first
            logger.warning("Static files are sent uncompressed: %s", error)
            return folders
    return [copy]


def _compress(folders: list[Path], copy: Path) -> None:
    copy.parent.mkdir(exist_ok=True)
    compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
    with tempfile.TemporaryDirectory(dir=copy.parent) as scratch:
        draft = Path(scratch, "draft")
        for folder in folders:
            shutil.copytree(folder, draft, dirs_exist_ok=True)
        for path in list(draft.rglob("*")):
            if path.is_file() and compressor.should_compress(path.name):
                compressor.compress(path)
        draft.rename(copy)  # whole, or not at all
