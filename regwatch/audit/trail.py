"""Writing to the trail. Do it in the transaction that does the thing, so both or neither last."""

from regwatch.accounts.models import User
from regwatch.audit.models import Entry, Topic

__all__ = ["Topic", "entry", "record"]


def record(topic: Topic, summary: str, *, by: User | None = None, **about: str) -> None:
    entry(topic, summary, by=by, **about).save()


def entry(topic: Topic, summary: str, *, by: User | None = None, **about: str) -> Entry:
    """Not yet saved, so that many can be at once.

    `summary` is a plain sentence, and `by` None for regwatch itself. `about` holds any of
    `Entry`'s act (an identifier), version, citation, text, model and subject.
    """
    # A mail server's or publisher's answer may hold what PostgreSQL cannot store.
    return Entry(topic=topic, summary=summary.replace("\0", ""), by=by.email if by else "", **about)
