"""Recognises headings by their words alone, on pages whose markup does not say what is what."""

import re

from regwatch.law.readers.eu_lines import Kind, Line
from regwatch.law.readers.eu_names import ANNEX, ARTICLE, DIVISION, SIGNED
from regwatch.law.readers.outline import starts_with_number

_LONGEST_HEADING = 200
_ENDS_CLAUSE = (".", ":", ";", ",", " and", " or")
_TITLED_ARTICLE = re.compile(r"(Article \d+[a-z]?) ([A-Z][a-z]+\b(?:(?! shall ).)*)")
_FOOTNOTE = re.compile(r"\(\d+\) ?(?:OJ |Official Journal)")


def recognise_headings(lines: list[Line]) -> list[Line]:
    """Sets the kind of each line, and parts an article's number from a heading on its line."""
    lines = [part for line in lines for part in _parted(line)]
    previous = Kind.TEXT
    signed = False
    for line in lines:
        words = line.words
        if line.kind not in (Kind.TEXT, Kind.HEADING) or not words:
            continue
        short = len(words) < _LONGEST_HEADING and not words.endswith(_ENDS_CLAUSE)
        line.certain = False
        if ARTICLE.fullmatch(words.lstrip("‘'\" ")):
            line.kind = Kind.ARTICLE
        elif short and _opens(ANNEX, words) and words[:5].isupper():
            line.kind, line.certain = Kind.ANNEX, signed
        elif short and _opens(DIVISION, words):
            line.kind = Kind.DIVISION
        elif _FOOTNOTE.match(words):
            line.kind = Kind.FOOTNOTE
        elif short and previous in (Kind.ARTICLE, Kind.DIVISION, Kind.ANNEX):
            line.kind = Kind.TEXT if starts_with_number(words) else Kind.HEADING
        signed = signed or bool(SIGNED.match(words))
        previous = line.kind
    return lines


def _opens(heading: re.Pattern[str], words: str) -> bool:
    found = heading.match(words)
    return bool(found and not words[found.end() :][:1].islower())


def _parted(line: Line) -> list[Line]:
    found = _TITLED_ARTICLE.fullmatch(line.words) if len(line.words) < _LONGEST_HEADING else None
    if not found or line.kind is not Kind.TEXT or line.words.endswith(_ENDS_CLAUSE):
        return [line]
    return [Line(Kind.TEXT, found[1], line.marks), Line(Kind.TEXT, found[2], line.marks)]
