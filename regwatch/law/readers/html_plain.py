"""Recognises headings by their words alone, on pages whose markup does not say what is what."""

import re
from collections.abc import Iterator

from regwatch.law.readers.eu_lines import Kind, Line
from regwatch.law.readers.eu_names import ANNEX, ARTICLE, DIVISION, SIGNED
from regwatch.law.readers.outline import ENDS_CLAUSE, is_heading, starts_with_number

# With its heading or its first words, or with the number of a footnote.
_LEADING_ARTICLE = re.compile(r"(Article (\d{1,4})[a-z]?)(?: ([A-Z][a-z]*\b.*)| \(\d\d?\))?")
_QUOTATION = re.compile(r"(?:following|follows|inserted|added|read):( )[\"'`‘]")
_TRAILING_ARTICLE = re.compile(r"(?<=[.:]) (Article \d+)$")
_FOOTNOTE = re.compile(r"\(\d+\) ?(?:OJ |Official Journal)")


def recognise_headings(lines: list[Line]) -> list[Line]:
    """Sets the kind of each line, and parts an article's number from a heading on its line."""
    lines = list(_parted(lines))
    previous = Kind.TEXT
    signed = False
    for line in lines:
        words = line.words
        if line.kind not in (Kind.TEXT, Kind.HEADING) or not words:
            continue
        short = is_heading(words)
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
            line.kind = Kind.HEADING
        signed = signed or bool(SIGNED.match(words))
        previous = line.kind
    return lines


def _opens(heading: re.Pattern[str], words: str) -> bool:
    found = heading.match(words)
    return bool(found and not words[found.end() :][:1].islower())


def _parted(lines: list[Line]) -> Iterator[Line]:
    """Gives an article's number, and the start of a quotation, each a line of its own."""
    latest = 0
    for line in lines:
        pieces = [line.words]
        if (found := _LEADING_ARTICLE.fullmatch(line.words)) and int(found[2]) == latest + 1:
            latest += 1
            pieces = [found[1], found[3] or ""]
        if found := _QUOTATION.search(pieces[-1]):
            pieces[-1:] = found.string[: found.start(1)], found.string[found.end(1) :]
        if found := _TRAILING_ARTICLE.search(pieces[-1], max(0, len(pieces[-1]) - 20)):
            pieces[-1:] = found.string[: found.start()], found[1]
            latest += 1
        if pieces == [line.words]:
            yield line
        else:
            yield from (Line(line.kind, piece, line.marks) for piece in pieces if piece)


def unwrap(lines: list[Line]) -> list[Line]:
    """Joins the lines of a paragraph that was scanned with its line ends."""
    paragraphs: list[list[str]] = []
    for line in lines:
        words = line.words
        before = paragraphs[-1][-1] if paragraphs else ""
        broken = len(before) > 30 and before[-1].isalpha() and not before.endswith(ENDS_CLAUSE)
        if broken and words[:1].islower() and not starts_with_number(words):
            paragraphs[-1].append(words)
        else:
            paragraphs.append([words])
    return [Line(Kind.TEXT, " ".join(paragraph)) for paragraph in paragraphs]
