"""One settings file, driven by the environment."""

import os
from pathlib import Path
from typing import Any

from sevens_site import environment
from sevens_site.data_dir import data_dir, secret_key

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
ASSETS_DIR = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
DATA_DIR = data_dir()

SECRET_KEY = os.environ.get("SEVENS_SECRET_KEY") or secret_key(DATA_DIR)
DEBUG = environment.flag("SEVENS_DEBUG")
ALLOWED_HOSTS = [".localhost", "127.0.0.1", "[::1]", *environment.words("SEVENS_ALLOWED_HOSTS")]

# Seconds before each computer move. None leaves it to each table's pace.
SEVENS_CPU_DELAY = environment.seconds("SEVENS_CPU_DELAY")

INSTALLED_APPS = [
    "daphne",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "accounts",
    "games",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "sevens_site.middleware.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.identity.guest_cookie",
]

ROOT_URLCONF = "sevens_site.urls"
ASGI_APPLICATION = "sevens_site.asgi.application"
CSRF_FAILURE_VIEW = "sevens_site.errors.csrf_failure"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "django.templatetags.static"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.preferences.context",
            ],
        },
    }
]

DATABASES: dict[str, Any] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "sevens.sqlite3",
        # Concurrent writers get "database is locked" unless all three are set.
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}

AUTH_USER_MODEL = "accounts.User"

LANGUAGE_CODE = "en"
TIME_ZONE = "UTC"
USE_TZ = True

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # A refused move is a 4xx reply, and is no news to the operator.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
