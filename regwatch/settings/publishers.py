"""Where the publishers are, and how they are asked."""

import re
from datetime import timedelta

from django.core.exceptions import ImproperlyConfigured

from regwatch.settings.environment import number, text


def _origin(name: str, default: str) -> str:
    origin = text(name, default)
    if not re.fullmatch(r"https?://[^/?#\s]+[^?#\s]*", origin):
        raise ImproperlyConfigured(f"{name} must look like {default}")
    return origin.rstrip("/")


EURLEX_URL = _origin("REGWATCH_EURLEX_URL", "https://publications.europa.eu")
UK_URL = _origin("REGWATCH_UK_URL", "https://www.legislation.gov.uk")

# Sent in the User-Agent, so that a publisher can write before it blocks.
CONTACT = text("REGWATCH_CONTACT")
if not (CONTACT.isascii() and CONTACT.isprintable()):
    raise ImproperlyConfigured("REGWATCH_CONTACT must be an email address or URL, in ASCII")

# Seconds between requests. The UK allows 1,500 in five minutes; its crawl delay is obeyed too.
EURLEX_DELAY = number("REGWATCH_EURLEX_DELAY", 0.5, 0)
UK_DELAY = number("REGWATCH_UK_DELAY", 0.25, 0)
# A large act that is not in the UK's cache has taken 51 seconds.
SOURCE_TIMEOUT = number("REGWATCH_SOURCE_TIMEOUT", 90, 0.1)

POLL_INTERVAL = timedelta(minutes=number("REGWATCH_POLL_MINUTES", 60, 0.01))
SWEEP_INTERVAL = timedelta(hours=number("REGWATCH_SWEEP_HOURS", 24, 0.0001))
# The first wait after a failure. The UK asks for five minutes when it is overloaded.
RETRY_INTERVAL = timedelta(seconds=number("REGWATCH_RETRY_SECONDS", 300, 0.1))
