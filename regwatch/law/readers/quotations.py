"""Finds the text that an EU act quotes for another, which most formats show only by quote marks."""

import re

from regwatch.law.readers.eu_lines import Kind, Line
from regwatch.law.readers.eu_names import ARTICLE

_INSTRUCTION = re.compile(
    r"(?:\b(?:replaced|inserted|added|substituted|amended|read|reads|worded|become)\b|^for:)",
    re.IGNORECASE,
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
    articles = {False: 0, True: -9}  # the last number of the act's own, and of those it quotes
    for line in lines:
        words = line.words
        if not words or line.kind is Kind.FOOTNOTE:
            continue
        if line.kind in _STRUCTURAL and not line.quoted and not _OPENS.match(words):
            # A quotation whose closing mark was lost must not swallow the rest of the act.
            number = _article_number(words)
            if line.certain or articles[False] + 1 == number != articles[True] + 1:
                inside = False
        elif not inside and _OPENS.match(words):
            instructed = previous.endswith(":") and _INSTRUCTION.search(previous)
            inside, unclosed = bool(instructed or _OPENS_HEADING.match(words)), 0
        if inside:
            line.quoted = True
            unclosed += words.count("‘") + words.count("“") - len(_CLOSING_MARK.findall(words))
            inside = unclosed > 0 or not _CLOSES.search(words[-12:])
        if line.kind is Kind.ARTICLE:
            articles[line.quoted] = _article_number(words)
        previous = words


def _article_number(heading: str) -> int:
    found = ARTICLE.search(heading)
    digits = _LEADING_NUMBER.match(found[2] or "") if found else None
    return int(digits[0][:9]) if digits else -9
