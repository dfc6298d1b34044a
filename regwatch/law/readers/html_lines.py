"""Turns the elements of an EUR-Lex page into lines, and reads its amendment markers."""

import re

from regwatch.law.document import Amendment
from regwatch.law.readers.blocks import IMAGE, row_of, tidy, unique
from regwatch.law.readers.eu_lines import Kind, Line
from regwatch.law.readers.eu_names import full_celex
from regwatch.law.readers.markup import Element

_INLINE = frozenset({"span", "b", "i", "u", "em", "strong", "sub", "sup", "font", "small", "mark"})
_UNSEEN = frozenset({"script", "style", "noscript", "head", "nav", "button", "template"})
# By class, without the "oj-" that the Official Journal's classes gained in time.
SKIPPED = {"toc-item": "a table of contents", "title-toc": "a table of contents"}
_KINDS = {
    **dict.fromkeys(("ti-art", "title-article-norm", "title-article-quoted"), Kind.ARTICLE),
    **dict.fromkeys(("ti-section-1", "title-division-1"), Kind.DIVISION),
    **dict.fromkeys(("doc-ti", "title-doc-first", "title-doc-last"), Kind.TITLE),
    **dict.fromkeys(("note", "footnote"), Kind.FOOTNOTE),
    "title-annex-1": Kind.ANNEX,
}
_HEADING_CLASSES = ("ti-", "sti-", "title-", "stitle-")

# Private characters stand for a note's number, in the text and before the note, until a line ends.
_CALL, _NOTE = "\ue000", "\ue001"
_CALLS = re.compile(f" ?\\( ?{_CALL} ?\\)|{_CALL}")
_NOTES = re.compile(f"\\( ?{_NOTE} ?\\)|{_NOTE}")
_TO_NOTE = re.compile(r"#(?:E\d|ntr)")
_FROM_NOTE = re.compile(r"#(?:src\.|ntc)")
_NOTE_ID = re.compile(r"E\d+$|ntr")
_MARKER = re.compile(r"([▼►])(?:B|[A-Z]\d+)$")
_LEFTOVERS = re.compile(r"[▼►](?:B|[A-Z]\d+)\b|—{5,}|◄")
_GAP = re.compile(r"(?:\s*(?:—{5,}|◄))+\s*(?=[,;:.)])")


class HtmlLines:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.start = 0  # the line at which a consolidation's text begins, after the list of acts
        self._pieces: list[str] = []
        self._marks: list[Amendment] = []
        self._passage: Amendment | None = None  # from one ▼ to the next
        self._phrases: list[Amendment | None] = []  # from each ► to its ◄
        self._number = ""  # waits for the words that it numbers
        self._flat = False  # within a cell all is one line
        self._ruled = False  # the last thing seen was the rule that comes before an annex
        self._final = False

    def read(self, element: Element) -> None:
        self._children(element)
        self._end_line()

    def _write(self, text: str | None) -> None:
        if not text:
            return
        self._pieces.append(text)
        if (self._passage or self._phrases) and not text.isspace():
            self._marks += filter(None, (self._passage, *self._phrases))
            if "◄" in text and self._phrases:
                self._phrases.pop()

    def _children(self, element: Element) -> None:
        self._write(element.text)
        for child in element:
            tag = child.tag
            if tag in _INLINE:
                self._span(child)
            elif tag == "a":
                self._link(child)
            elif tag == "img":
                self._write(f" {IMAGE} ")
            elif tag == "br":
                self._write(" ")
            elif isinstance(tag, str) and tag not in _UNSEEN:
                self._block(child, tag)
            self._write(child.tail)

    def _span(self, span: Element) -> None:
        if span.get("class") == "no-parag" and not self._flat:
            self._end_line()
            self._number += self._flatten(span) + " "
            return
        if "word-spacing" in span.get("style", ""):
            self._write(" ")
        self._children(span)

    def _link(self, link: Element) -> None:
        words = tidy("".join(link.itertext()))
        address = link.get("href", "")
        note = ""
        if len(words) < 12:
            if marker := _MARKER.match(words):
                self._marker(marker[1], link.get("title", ""))
                return
            if _TO_NOTE.search(address):
                note = _CALL
            elif words and (_FROM_NOTE.search(address) or _NOTE_ID.match(link.get("id", ""))):
                note = _NOTE
        if note:
            self._pieces.append(f"({note})" if words.startswith("(") else note)
        else:
            self._children(link)

    def _marker(self, arrow: str, title: str) -> None:
        instrument, _, action = title.partition(":")
        mark = None
        if action:  # the basic act's marker has none
            mark = Amendment(full_celex(instrument.strip()), action=action.strip().lower())
            self._marks.append(mark)
        if mark and mark.action == "deleted":
            mark = None
        if arrow == "►":
            self._phrases = [*self._phrases[-9:], mark]
        else:
            self._passage, self._phrases = mark, []
            self.start = self.start or len(self.lines)

    def _block(self, element: Element, tag: str) -> None:
        style = element.get("class", "").removeprefix("oj-").partition(" ")[0]
        if style in SKIPPED:
            return
        if "display: inline" in element.get("style", ""):
            self._children(element)
            self._write(" ")
            return
        self._end_line()
        if self._flat:
            self._children(element)
        elif tag == "table":
            self._table(element, style)
        elif tag == "hr":
            self._ruled = style in ("doc-sep", "separator-annex")
        elif "grid-list-column-1" in element.get("class", ""):
            self._number += self._flatten(element) + " "
        elif tag == "p" and (kind := _kind_of(element, style)):
            self._heading(element, kind, style)
        elif style == "final":
            self._final = True
            self.read(element)
            self._final = False
        else:
            self._children(element)
        self._end_line()
        if style == "grid-container" and not self._flat:
            self._number = ""

    def _heading(self, element: Element, kind: Kind, style: str) -> None:
        parent = element.getparent()
        certain = (
            self._ruled
            or style == "title-article-norm"
            or (parent is not None and parent.get("id", "").startswith(("art_", "anx_")))
        )
        if kind is Kind.TITLE and self._ruled:
            kind = Kind.ANNEX
        quoted = "quot" in element.get("class", "")
        if line := self._add(kind, self._flatten(element)):
            line.quoted, line.certain = quoted, certain

    def _table(self, table: Element, style: str) -> None:
        holds_data = style == "table" or table.get("border", "0") != "0"
        for part in table:
            for row in part if part.tag in ("thead", "tbody", "tfoot") else [part]:
                if row.tag != "tr":
                    self.read(row)
                elif holds_data:
                    self._row(row)
                elif len(row):
                    # A list item: its number, perhaps a term, and then its text.
                    *before, last = row
                    self._number += " ".join(map(self._flatten, before)) + " "
                    self.read(last)
                    self._number = ""

    def _row(self, row: Element) -> None:
        for words in _NOTES.split(row_of([self._flatten(cell) for cell in row])):
            self._add(Kind.ROW, words.strip())

    def _flatten(self, element: Element) -> str:
        outer = self._pieces, self._flat
        self._pieces, self._flat = [], True
        self._children(element)
        words = _clean(self._pieces)
        self._pieces, self._flat = outer
        return words

    def _end_line(self) -> None:
        if self._flat:
            self._pieces.append(" ")
        elif self._pieces or self._marks:
            words = _clean(self._pieces)
            self._pieces.clear()
            self._add(Kind.FINAL if self._final else Kind.TEXT, words)

    def _add(self, kind: Kind, words: str) -> Line | None:
        if _NOTE in words:
            kind, words = Kind.FOOTNOTE, tidy(_NOTES.sub("", words))
        if not words:
            # A marker stands on a line of its own; only that of a deletion has no words to come.
            self._marks = [mark for mark in self._marks if mark.action == "deleted"]
            if not self._marks:
                return None
        elif self._number:
            if kind is Kind.ROW:
                self.lines.append(Line(Kind.TEXT, tidy(self._number)))
            else:
                words = tidy(self._number + words)
            self._number = ""
        line = Line(kind, words, unique(self._marks))
        self.lines.append(line)
        self._marks = []
        self._ruled = self._ruled and not words
        return line


def _clean(pieces: list[str]) -> str:
    words = tidy("".join(pieces))
    if _CALL in words:
        words = tidy(_CALLS.sub("", words))
    if "◄" in words or "—————" in words or "▼" in words or "►" in words:
        words = tidy(_LEFTOVERS.sub(" ", _GAP.sub("", words)))
    return words


def _kind_of(paragraph: Element, style: str) -> Kind | None:
    if style in _KINDS:
        return _KINDS[style]
    if style.startswith(_HEADING_CLASSES):
        return Kind.HEADING
    # The oldest consolidations have no classes, and centre their headings.
    if not style and "center" in paragraph.get("style", ""):
        return Kind.HEADING
    return None
