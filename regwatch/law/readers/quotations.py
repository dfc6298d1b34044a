"""Finds the text that an EU act quotes for another, which most formats show only by quote marks."""

import re

from regwatch.law.readers.eu_lines import Kind, Line
from regwatch.law.readers.eu_names import ARTICLE

_INSTRUCTION = re.compile(
    r"(?:\b(?:replaced|inserted|added|substituted|amended|read|reads|worded|become)\b|^for:)",
    re.IGNORECASE,
)
_AMENDS = re.compile(
    r"(?:is|are|shall be) (?:(?:replaced by the following|amended as follows)[a-z ]*"
    r"|(?:inserted|added)(?: (?:in|after|to) .*)?):$"
)
_OPENS = re.compile(r"(?:— )?[‘“'\"`«]")
_OPENS_HEADING = re.compile(r"[‘“] ?(?:ANNEX|Article \d+\w*$)")
_CLOSES = re.compile(r"[’”'\"»][ ;.,]{0,4}(?:and|or)?$")
_CLOSING_MARK = re.compile(r"[’”](?!\w)")
_LEADING_NUMBER = re.compile(r"\d+")
_STRUCTURAL = (Kind.ARTICLE, Kind.DIVISION, Kind.ANNEX)


def mark_quotations(lines: list[Line]) -> None:
    inside = False
    unclosed = 0
    previous = ""
    own = 0  # the number of the act's own latest article
    amending = False  # that article has quoted something
    last_quoted = -9
    marked = False  # the markup itself said that the last line was quoted
    for at, line in enumerate(lines):
        words = line.words
        if not words or line.kind is Kind.FOOTNOTE:
            continue
        if inside and not line.quoted and (marked or _resumes_amending(words)):
            inside = False
        marked = line.quoted and line.certain and line.kind is Kind.TEXT
        number = _article_number(words) if line.kind is Kind.ARTICLE else -9
        if line.kind in _STRUCTURAL and not line.quoted and not _OPENS.match(words):
            # Closing marks get lost, and apostrophes look like them; the numbering is surer.
            if line.certain or own + 1 == number != last_quoted + 1:
                inside = False
                _unquote_divisions(lines, at)
            elif amending and number > 0 and not own <= number <= own + 1:
                inside = True
        elif not inside and _OPENS.match(words):
            instructed = previous.endswith(":") and _INSTRUCTION.search(previous)
            inside, unclosed = bool(instructed or _OPENS_HEADING.match(words)), 0
        if inside:
            line.quoted = amending = True
            unclosed += words.count("‘") + words.count("“") - len(_CLOSING_MARK.findall(words))
            inside = unclosed > 0 or len(words) == 1 or not _CLOSES.search(words[-12:])
        if number > 0 and line.quoted:
            last_quoted = number
        elif number > 0:
            own, amending, last_quoted = number, False, -9
        previous = words


def _resumes_amending(words: str) -> bool:
    """A quotation may end in a footnote or a table, where its closing mark is not seen."""
    return words.endswith(":") and not _OPENS.match(words) and bool(_AMENDS.search(words[-80:]))


def _unquote_divisions(lines: list[Line], article: int) -> None:
    """The chapter that one of the act's own articles opens is its own too."""
    first = article
    for at in range(article - 1, max(article - 12, -1), -1):
        if lines[at].kind is Kind.DIVISION and not _OPENS.match(lines[at].words):
            first = at
        elif lines[at].words and lines[at].kind is not Kind.HEADING:
            break
    for line in lines[first:article]:
        line.quoted = False


def _article_number(heading: str) -> int:
    found = ARTICLE.search(heading)
    digits = _LEADING_NUMBER.match(found[2] or "") if found else None
    return int(digits[0][:9]) if digits else -9
