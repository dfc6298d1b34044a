"""Reading what a publisher sent."""

from datetime import date
from io import BytesIO
from zipfile import is_zipfile

from regwatch.law import read
from regwatch.law.document import NoText, UnreadableDocument
from regwatch.sources.contract import Fetched
from regwatch.sources.errors import BadAnswer, PdfOnly, Unusable
from regwatch.sources.http import Answer


def law_in(answer: Answer) -> Fetched:
    try:
        document = read(answer.body)
    except NoText as error:
        raise PdfOnly("It is published only as a PDF.") from error
    except UnreadableDocument as error:
        # Only an archive proves by itself that it came whole, and is not an error page.
        kind = Unusable if is_zipfile(BytesIO(answer.body)) else BadAnswer
        raise kind(f"The text that came could not be read: {error}") from error
    return Fetched(answer.body, answer.url, document)


def day(text: str | None) -> date | None:
    """A publisher's date; None for a missing one, and for placeholders such as 1001-01-01."""
    try:
        parsed = date.fromisoformat((text or "")[:10].replace("/", "-"))
    except ValueError:
        return None
    return parsed if 1200 < parsed.year < 9999 else None
