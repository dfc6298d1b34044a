"""Writing to the trail. Do it in the transaction that does the thing, so both or neither last."""

from regwatch.accounts.models import User
from regwatch.audit.models import Entry, Topic

__all__ = ["Topic", "record"]


def record(
    topic: Topic,
    summary: str,
    *,
    by: User | None = None,
    act: str = "",
    version: str = "",
    citation: str = "",
    text: str = "",
    model: str = "",
    subject: str = "",
) -> None:
    """`summary` is a plain sentence, `act` an identifier, and `by` None for regwatch itself."""
    Entry.objects.create(
        topic=topic,
        # A mail server's or publisher's answer may hold what PostgreSQL cannot store.
        summary=summary.replace("\0", ""),
        by=by.email if by else "",
        act=act,
        version=version,
        citation=citation,
        text=text,
        model=model,
        subject=subject,
    )
