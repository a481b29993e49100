"""The site's settings, kept away from the user's own data."""

import atexit
import os
import shutil
import tempfile

os.environ["SEVENS_DATA_DIR"] = tempfile.mkdtemp(prefix="sevens-tests-")
atexit.register(shutil.rmtree, os.environ["SEVENS_DATA_DIR"], ignore_errors=True)

from sevens_site.settings import *  # noqa: F403
from sevens_site.settings import DATA_DIR, DATABASES

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that threads contend for it as they do in a server.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
