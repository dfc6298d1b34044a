"""Checks on what a publisher sent, made before anything is stored."""

from datetime import date

from regwatch.law import read
from regwatch.law.document import NoText, UnreadableDocument
from regwatch.sources.contract import Fetched
from regwatch.sources.errors import BadAnswer, PdfOnly
from regwatch.sources.http import Answer


class Unreadable(BadAnswer):
    """The body is whole, but the reader could make nothing of it."""


def whole_act(answer: Answer, act: str) -> Fetched:
    try:
        document = read(answer.body)
    except NoText as error:
        raise PdfOnly("It is published only as a PDF.") from error
    except UnreadableDocument as error:
        raise Unreadable(f"The text that came could not be read: {error}") from error
    if document.act and document.act != act:
        raise BadAnswer(f"The text that came is of another act, {document.act}.")
    if document.partial or document.corrigendum:
        raise BadAnswer("The text that came is not the whole act.")
    return Fetched(answer.body, answer.url, document)


def day(text: str | None) -> date | None:
    """A publisher's date; None for a missing one, and for placeholders such as 1001-01-01."""
    try:
        parsed = date.fromisoformat((text or "")[:10].replace("/", "-"))
    except ValueError:
        return None
    return parsed if 1200 < parsed.year < 9999 else None
