"""The mail server. With none, alerts are kept in the site and marked as not sent."""

from email.utils import parseaddr
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

from regwatch.settings.base import PUBLIC_URL
from regwatch.settings.environment import text

_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465, "smtps": 465}
# It never repeats the value, which may hold a password.
_MALFORMED = (
    "EMAIL_URL must look like smtp://host:25, smtp+tls://user:password@host:587 or"
    " smtp+ssl://user:password@host:465, with any / ? # in the password percent-encoded"
)

_given = text("EMAIL_URL")
try:
    _url = urlsplit(_given)
    EMAIL_PORT = _url.port or _PORTS.get(_url.scheme, 25)
except ValueError:
    raise ImproperlyConfigured(_MALFORMED) from None
if _given and (
    _url.scheme not in _PORTS
    or not _url.hostname
    or any((_url.path.strip("/"), _url.query, _url.fragment))
):
    raise ImproperlyConfigured(_MALFORMED)

EMAIL_HOST = _url.hostname or ""  # empty means that there is no mail server
EMAIL_HOST_USER = unquote(_url.username or "")
EMAIL_HOST_PASSWORD = unquote(_url.password or "")
EMAIL_USE_SSL = _url.scheme in ("smtp+ssl", "smtps")
# A password never leaves the machine unencrypted.
_exposed = bool(EMAIL_HOST_PASSWORD) and EMAIL_HOST not in ("localhost", "127.0.0.1", "::1")
EMAIL_USE_TLS = not EMAIL_USE_SSL and (_url.scheme == "smtp+tls" or _exposed)
EMAIL_TIMEOUT = 30
EMAIL_BACKEND = f"django.core.mail.backends.{'smtp' if EMAIL_HOST else 'dummy'}.EmailBackend"

# Hosted mail servers mostly refuse any sender but the account's own.
_sender = (
    EMAIL_HOST_USER
    if "@" in EMAIL_HOST_USER
    else f"regwatch@{urlsplit(PUBLIC_URL).hostname or 'localhost'}"
)
DEFAULT_FROM_EMAIL = text("REGWATCH_EMAIL_FROM", f"regwatch <{_sender}>")
if "@" not in parseaddr(DEFAULT_FROM_EMAIL)[1]:
    raise ImproperlyConfigured("REGWATCH_EMAIL_FROM must look like alerts@example.com")
