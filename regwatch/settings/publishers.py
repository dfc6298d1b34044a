"""Where the publishers are, and how they are asked."""

from regwatch.settings.base import env

EURLEX_URL = env.str("REGWATCH_EURLEX_URL", "") or "https://publications.europa.eu"
UK_URL = env.str("REGWATCH_UK_URL", "") or "https://www.legislation.gov.uk"
