"""One settings file, driven by the environment."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from sevens_site import environment, services
from sevens_site.data_dir import data_dir, secret_key
from sevens_site.serving.fingerprint import fingerprint

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
ASSETS_DIR = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
DATA_DIR = data_dir()

SECRET_KEY = os.environ.get("SEVENS_SECRET_KEY") or secret_key(DATA_DIR)
DEBUG = environment.flag("SEVENS_DEBUG")
ALLOWED_HOSTS = [".localhost", "127.0.0.1", "[::1]", *environment.words("SEVENS_ALLOWED_HOSTS")]

# Seconds before each computer move. None leaves it to each table's pace.
SEVENS_CPU_DELAY = environment.seconds("SEVENS_CPU_DELAY", None)
# Seconds that a table of friends waits for someone who is away before Normal covers for them.
SEVENS_AWAY_SECONDS: float = environment.seconds("SEVENS_AWAY_SECONDS", 60)
SEVENS_BREAK_SECONDS: float = environment.seconds("SEVENS_BREAK_SECONDS", 15)

# The address that people use. An https one means that a proxy in front ends TLS.
SEVENS_PUBLIC_URL = environment.web_address("SEVENS_PUBLIC_URL")
_public = urlsplit(SEVENS_PUBLIC_URL)
ALLOWED_HOSTS += [_public.hostname] if _public.hostname else []
_HTTPS = _public.scheme == "https"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _HTTPS else 0
# HSTS binds this host alone. Its subdomains, which preloading would bind too, may be other sites.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _HTTPS else None
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
# How many of our own proxies append to X-Forwarded-For.
SEVENS_PROXIES = ALLAUTH_TRUSTED_PROXY_COUNT = environment.count("SEVENS_PROXIES", int(_HTTPS))
# Multiplies the limits on one address, for a whole school behind it.
SEVENS_LIMIT_FACTOR = environment.count("SEVENS_LIMIT_FACTOR", 1) or 1

# No strangers, public rankings, picture uploads, e-mail addresses or search engines.
SEVENS_SCHOOL = environment.flag("SEVENS_SCHOOL")
SEVENS_SIGNUP = environment.flag("SEVENS_SIGNUP", True)
# For /privacy/.
SEVENS_OPERATOR = environment.text("SEVENS_OPERATOR")
SEVENS_CONTACT = environment.text("SEVENS_CONTACT")
# No copy of the database that Sevens keeps outlives this many days.
SEVENS_BACKUP_DAYS = environment.count("SEVENS_BACKUP_DAYS", 7) or 1
SEVENS_BACKUP_DIR = DATA_DIR / Path(environment.text("SEVENS_BACKUP_DIR") or "backups").expanduser()

INSTALLED_APPS = [
    "daphne",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "django_htmx",
    "allauth",
    "allauth.account",
    "accounts",
    "games",
    "sevens_site.backups",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "sevens_site.serving.compression.CompressText",
    "sevens_site.serving.middleware.content_security_policy",
    "sevens_site.serving.middleware.utf8_only",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.identity.guest_cookie",
    "sevens_site.serving.middleware.Guards",
]

ROOT_URLCONF = "sevens_site.urls"
ASGI_APPLICATION = "sevens_site.asgi.application"
CSRF_FAILURE_VIEW = "sevens_site.errors.csrf_failure"

_TEMPLATE_LOADERS = [
    "sevens_site.template_loader.Loader",
    "django.template.loaders.app_directories.Loader",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {
            "loaders": [("django.template.loaders.cached.Loader", _TEMPLATE_LOADERS)],
            "builtins": ["django.templatetags.i18n", "django.templatetags.static"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.preferences.context",
                "accounts.school.context",
                "sevens_site.search.context",
            ],
        },
    },
]

DATABASES = {
    "default": services.database(
        environment.text("DATABASE_URL"), DATA_DIR, flush=environment.flag("SEVENS_FLUSH", True)
    )
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = environment.text("REDIS_URL")
CHANNEL_LAYERS = {"default": services.channel_layer(REDIS_URL)}
CACHES = {"default": services.cache(REDIS_URL)}

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60  # as long as a guest is remembered
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.LoginForm",
    "signup": "accounts.forms.SignupForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "set_password": "accounts.forms.SetPasswordForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordKeyForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# An address only receives reset links. A family may share one, and no form reveals who has one.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
# The limits by address leave room for a class of 40 who each need several tries.
ACCOUNT_RATE_LIMITS = {
    "signup": f"{300 * SEVENS_LIMIT_FACTOR}/m/ip",
    "login": f"{300 * SEVENS_LIMIT_FACTOR}/m/ip",
    "login_failed": "200/m/ip,5/5m/key",
    "reset_password": "100/m/ip,3/m/key",
    "reset_password_from_key": "200/m/ip",
}

# Without a host, the site says that it cannot reset passwords.
EMAIL_HOST = environment.text("SEVENS_EMAIL_HOST")
_MAIL_PORTS = {"starttls": 587, "tls": 465, "none": 25}
_MAIL_SECURITY = environment.choice("SEVENS_EMAIL_SECURITY", list(_MAIL_PORTS))
EMAIL_PORT = environment.port("SEVENS_EMAIL_PORT") or _MAIL_PORTS[_MAIL_SECURITY]
EMAIL_USE_TLS = _MAIL_SECURITY == "starttls"
EMAIL_USE_SSL = _MAIL_SECURITY == "tls"
EMAIL_HOST_USER = environment.text("SEVENS_EMAIL_USER")
EMAIL_HOST_PASSWORD = os.environ.get("SEVENS_EMAIL_PASSWORD", "")
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.text("SEVENS_EMAIL_FROM") or "Sevens <sevens@localhost>"

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("ja", "Japanese"),
    ("zh-hans", "Simplified Chinese"),  # before Traditional, since plain "zh" gets the first
    ("zh-hant", "Traditional Chinese"),
]
LOCALE_PATHS = [_PACKAGE / "locale"]
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LANGUAGE_COOKIE_SECURE = _HTTPS
LANGUAGE_COOKIE_HTTPONLY = True
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"
USE_TZ = True

STATIC_URL = "/static/" if DEBUG else f"/static/{fingerprint(ASSETS_DIR / 'static')}/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "sevens_site.serving.logs.WithoutKeys",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {"once": {"()": "sevens_site.serving.logs.OncePerCause"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["once"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    # A refused move is a 4xx reply, and is no news to the operator.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
