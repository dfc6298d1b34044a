"""The home folder, the database, and what makes a first start safe."""

import secrets
from pathlib import Path
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_dir

from regwatch.settings.environment import text, variables

HOME = Path(text("REGWATCH_HOME", user_data_dir("regwatch"))).expanduser().resolve()
HOME.mkdir(mode=0o700, parents=True, exist_ok=True)


def _kept_secret_key() -> str:
    file = HOME / "secret-key"
    # Processes that start together must end up with the same key.
    with FileLock(HOME / "secret-key.lock"):
        file.touch(mode=0o600)
        if not file.read_text():
            file.write_text(secrets.token_urlsafe(50))
        return file.read_text().strip()


# Exactly as given, since sessions and links are already signed with it.
SECRET_KEY = variables.get("REGWATCH_SECRET_KEY") or _kept_secret_key()
DEBUG = False

# Where readers reach the site. Empty means this machine, at the port last served on.
PUBLIC_URL = text("REGWATCH_URL").rstrip("/")
_public = urlsplit(PUBLIC_URL)
if PUBLIC_URL and (_public.scheme not in ("http", "https") or not _public.hostname or _public.path):
    raise ImproperlyConfigured("REGWATCH_URL must look like https://regwatch.example.com")

ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", *filter(None, [_public.hostname])]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _public.scheme == "https"
if SECURE_SSL_REDIRECT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]  # a container's own check does not pass the proxy
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

_database = environ.Env.db_url_config(text("DATABASE_URL", "sqlite://"))
if _database.get("ENGINE") == "django.db.backends.sqlite3":
    if _database["NAME"] == ":memory:":  # no file is named, and memory would keep nothing
        _database["NAME"] = str(HOME / "regwatch.sqlite3")
    # Without IMMEDIATE, a transaction that reads and then writes fails instead of waiting.
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL;PRAGMA synchronous=NORMAL;",
    }
elif _database.get("ENGINE") == "django.db.backends.postgresql":
    _database.setdefault("OPTIONS", {}).setdefault("connect_timeout", 10)
else:
    raise ImproperlyConfigured("DATABASE_URL must begin with postgres:// or sqlite://")
DATABASES = {"default": {**_database, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Login throttling must be shared by all processes, and outlive Redis being emptied.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},  # a full cache would forget failed logins
    }
}

INSTALLED_APPS = [
    "regwatch.accounts",
    "regwatch.audit",
    "regwatch.acts",
    "regwatch.labels",
    "regwatch.reports",
    "regwatch.training",
    "regwatch.review",
    "regwatch.alerts",
    "regwatch.jobs",
    "regwatch.web",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "django_filters",
    "django_htmx",
    "drf_spectacular",
    "rest_framework",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "regwatch.accounts.middleware.reader_time_zone",
]

MAX_REQUEST_BYTES = 256 * 2**20  # room for the largest uploads that the forms accept

ROOT_URLCONF = "regwatch.urls"
LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}
