"""Django's settings. docs/settings.md describes the ones that come from the environment."""

from pathlib import Path
from typing import Any

import platformdirs
from django.utils.functional import SimpleLazyObject

from games.db import pool
from rankfile_site import environment as env
from rankfile_site import static

RANKFILE_DATA_DIR = env.read(
    "RANKFILE_DATA_DIR",
    lambda text: Path(text).expanduser().resolve(),
    platformdirs.user_data_path("rankfile", appauthor=False),
    "a folder",
)
RANKFILE_URL = env.read(
    "RANKFILE_URL", env.origin, "", "an address with no path, such as https://cards.example.org"
)
RANKFILE_NAME = env.read("RANKFILE_NAME", env.site_name, "Rankfile", "up to 24 characters")
RANKFILE_CONTACT = env.read("RANKFILE_CONTACT", env.contact, "", "up to 200 characters")
_race_seconds = env.read(
    "RANKFILE_RACE_SECONDS", env.race_seconds, 0, "a whole number from 1 to 604800"
)
RANKFILE_RACE_SECONDS = _race_seconds or 3600
RANKFILE_DAILY_UNTIL_MIDNIGHT = not _race_seconds
RANKFILE_DEAL_STOCK = env.read(
    "RANKFILE_DEAL_STOCK", env.deal_stock, 40, "a whole number from 0 to 1000"
)
RANKFILE_RATE_LIMITS = env.switch("RANKFILE_RATE_LIMITS", default=True)
RANKFILE_FAIR_PLAY = env.switch("RANKFILE_FAIR_PLAY", default=True)
RANKFILE_STUDY_LOSSES = env.switch("RANKFILE_STUDY_LOSSES", default=True)
RANKFILE_INVITATION_ONLY = env.switch("RANKFILE_INVITATION_ONLY", default=False)
RANKFILE_PROXY_HEADER = env.read(
    "RANKFILE_PROXY_HEADER", env.header_name, "", "a header's name, such as X-Forwarded-For"
)
RANKFILE_METRICS_TOKEN = env.read("RANKFILE_METRICS_TOKEN", str, "", "text")
REDIS_URL = env.read("REDIS_URL", env.redis_url, "", "like redis://localhost:6379/0")
TIME_ZONE = env.read("RANKFILE_TIME_ZONE", env.time_zone, "UTC", "a name like Europe/Lisbon")
DEBUG = env.switch("RANKFILE_DEBUG", default=False)

# Lazy, so that a command which signs nothing creates no file.
SECRET_KEY = env.read("RANKFILE_SECRET_KEY", str, "", "text") or SimpleLazyObject(
    lambda: env.stored_secret(RANKFILE_DATA_DIR)
)

_database: dict[str, Any] = env.read(
    "DATABASE_URL",
    env.database,
    {"ENGINE": "django.db.backends.sqlite3", "NAME": str(RANKFILE_DATA_DIR / "rankfile.sqlite3")},
    "like postgres://user:password@host/name or sqlite:////path/to/file",
)
_options: dict[str, Any]
if _database["ENGINE"].endswith("sqlite3"):
    _options = {
        # FULL syncs every commit, and IMMEDIATE makes writers queue rather than fail as "locked".
        # On macOS, only `fullfsync` makes a sync reach the drive.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        "transaction_mode": "IMMEDIATE",
        "timeout": 15,
    }
    _database["ENGINE"] = "games.db.sqlite3"
    # Opening the file and reading its schema would cost more than most requests do.
    _database["CONN_MAX_AGE"] = None
else:
    from games.db.deadline import Connection

    _options = {"pool": pool.options(Connection), "connect_timeout": 3, "tcp_user_timeout": 10_000}
DATABASES = {"default": {**_database, "OPTIONS": _options | _database.get("OPTIONS", {})}}

INSTALLED_APPS = [
    "rankfile_site",
    "frontend",
    "games",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
]
MIDDLEWARE = [
    "games.web.middleware.door",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "games.web.cookies.Sessions",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.web.middleware.renew_session",
    "games.web.middleware.Refusals",
]
ROOT_URLCONF = "rankfile_site.urls"
APPEND_SLASH = False
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.web.credentials.ban_notice",
            ],
            "builtins": ["frontend.templatetags.identity"],
        },
    }
]
STATIC_URL = static.SOURCE_URL if DEBUG else f"/static/{static.version()}/"
LANGUAGE_CODE = "en-gb"
USE_I18N = False
FORMAT_MODULE_PATH = "rankfile_site.formats"

AUTH_USER_MODEL = "games.Player"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {
        "NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator",
        "OPTIONS": {"user_attributes": ["name"]},
    },
]
CSRF_FAILURE_VIEW = "games.web.errors.csrf_failure"
LOGIN_URL = "login"
SESSION_ENGINE = "games.web.sessions"
# The longest life that browsers grant a cookie.
SESSION_COOKIE_AGE = 400 * 86400
# Room for the largest record when a form has percent-encoded it.
DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024

ALLOWED_HOSTS = ["*"]
if RANKFILE_URL:
    _host = RANKFILE_URL.partition("://")[2]
    ALLOWED_HOSTS = [_host.rpartition(":")[0] if ":" in _host.rpartition("]")[2] else _host]
    # A proxy that does not pass Host on names the loopback address instead.
    ALLOWED_HOSTS += ["localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [RANKFILE_URL]
if RANKFILE_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = RANKFILE_URL.removeprefix("https://")
    SECURE_HSTS_SECONDS = 180 * 86400
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # Joining browsers' preload list is hard to undo, and is for the domain's owner to choose.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {"format": "%(asctime)s [%(process)d] %(levelname)s %(name)s: %(message)s"}
    },
    "filters": {"tidy": {"()": "rankfile_site.logs.Tidy"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["tidy"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.utils.autoreload": {"level": "INFO"},
        "games": {"level": "INFO"},
        "psycopg": {"level": "ERROR"},
        "rankfile_site": {"level": "INFO"},
    },
}
