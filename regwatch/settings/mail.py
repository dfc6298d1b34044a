"""The mail server. With none, alerts are kept in the site and marked as not sent."""

from email.utils import parseaddr, quote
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
    MAIL_PORT = _url.port or _PORTS.get(_url.scheme, 25)
except ValueError:
    raise ImproperlyConfigured(_MALFORMED) from None
if _given and (
    _url.scheme not in _PORTS
    or not _url.hostname
    or any((_url.path.strip("/"), _url.query, _url.fragment))
):
    raise ImproperlyConfigured(_MALFORMED)

MAIL_HOST = _url.hostname or ""  # empty means that there is no mail server
_user, _password = unquote(_url.username or ""), unquote(_url.password or "")
_ssl = _url.scheme in ("smtp+ssl", "smtps")
# A password never leaves the machine unencrypted.
_exposed = bool(_password) and MAIL_HOST not in ("localhost", "127.0.0.1", "::1")
_smtp = {
    "BACKEND": "django.core.mail.backends.smtp.EmailBackend",
    "OPTIONS": {
        "host": MAIL_HOST,
        "port": MAIL_PORT,
        "username": _user,
        "password": _password,
        "use_ssl": _ssl,
        "use_tls": not _ssl and (_url.scheme == "smtp+tls" or _exposed),
        "timeout": 30,
    },
}
MAILERS = {
    "default": _smtp if MAIL_HOST else {"BACKEND": "django.core.mail.backends.dummy.EmailBackend"}
}

_site = (urlsplit(PUBLIC_URL).hostname or "").rstrip(".")
_domain = _site if _site and ":" not in _site else "localhost"  # an IPv6 address is no domain
# Hosted mail servers mostly refuse any sender but the account's own.
_sender = _user if "@" in _user else f"regwatch@{_domain}"
_from = text("REGWATCH_EMAIL_FROM", f"regwatch <{_sender}>")
_name, _address = parseaddr(_from)
# A colon outside quotes starts a group of addresses, which Django would refuse at every email.
if "@" not in _address or _address.endswith(".") or ":" in _from.rpartition('"')[2]:
    raise ImproperlyConfigured("REGWATCH_EMAIL_FROM must look like alerts@example.com")
# Django refuses a name such as Smith & Co. unless it is quoted.
DEFAULT_FROM_EMAIL = f'"{quote(_name)}" <{_address}>' if "." in _name else _from
