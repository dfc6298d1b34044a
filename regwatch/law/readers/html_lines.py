"""Turns the elements of an EUR-Lex page into lines, and reads its amendment markers."""

import re

from regwatch.law.document import Amendment
from regwatch.law.readers.blocks import IMAGE, LONGEST_JOIN, power_sign, tidy, unique
from regwatch.law.readers.eu_lines import TABLE_NOTE, Kind, Line, LineWriter
from regwatch.law.readers.eu_names import full_celex
from regwatch.law.readers.markup import Element

_INLINE = frozenset(
    {
        *("span", "b", "i", "u", "em", "strong", "sub", "sup", "font", "small", "big", "mark"),
        *("abbr", "acronym", "cite", "code", "ins", "nobr", "tt", "var", "wbr"),
    }
)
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
_CALL, _NOTE, _TABLE_CALL = "\ue000", "\ue001", "\ue002"
_TABLE_CALLS = re.compile(f" ?\\( ?{_TABLE_CALL} ?\\)|{_TABLE_CALL}")
_CALLS = re.compile(f" ?\\( ?{_CALL} ?\\)|{_CALL}")
_NOTES = re.compile(f"\\( ?{_NOTE} ?\\)|{_NOTE}")
_TO_NOTE = re.compile(r"#(?:E\d|ntr)")
_FROM_NOTE = re.compile(r"#(?:src\.|ntc)")
_NOTE_PREFIX = re.compile(r"^(?:[^#]*#)?(?:src\.|nt[cr])?")
_NOTE_ID = re.compile(r"E\d+$|ntr")
_MARKER = re.compile(r"([▼►])(?:B|[A-Z]\d+)?$")
_LEFTOVERS = re.compile(r"[▼►](?:B|[A-Z]\d+)\b|—{5,}|◄")
_GAP = re.compile(r"(?: ?(?:(?<!—)—{5,40}+|◄)){1,9} ?(?=[,;:.)])")


class HtmlLines(LineWriter):
    def __init__(self) -> None:
        super().__init__()
        self.start = 0  # the line at which a consolidation's text begins, after the list of acts
        self._passage: Amendment | None = None  # from one ▼ to the next
        self._phrases: list[Amendment | None] = []  # from each ► to its ◄
        self._ruled = False  # the last thing seen was the rule that comes before an annex
        self._calls: dict[str, int] = {}  # the line that first calls each note
        self._notes: list[tuple[str, Line]] = []
        self._note = ""  # the name of the note being read
        self._dashed: Element | None = None

    def read(self, body: Element) -> None:
        self._read_block(body)
        # A footnote goes to the line that calls it, to be kept or skipped with that line.
        called: dict[int, list[Line]] = {}
        for name, line in self._notes:
            called.setdefault(self._calls.get(name, len(self.lines) - 1), []).append(line)
        lines, self.lines = self.lines, []
        start = self.start
        for at, line in enumerate(lines):
            if at == start:
                self.start = len(self.lines)
            self.lines += (line, *called.get(at, ()))

    def _read_block(self, element: Element) -> None:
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
            self._add_number(self._flatten(span))
            return
        if "word-spacing" in span.get("style", ""):
            self._after_number(span)
        elif span.tag == "sup" or "super" in span.get("class", ""):
            self._write(power_sign(self._pieces, span.itertext()))
        self._children(span)

    def _after_number(self, gap: Element) -> None:
        """One converter prints an item's dash again before each of its later paragraphs."""
        item = next(gap.iterancestors("div"), None)
        if item is not None and item is self._dashed and tidy("".join(self._pieces[-1:])) == "—":
            self._pieces.pop()
        self._dashed = item
        self._write(" ")

    def _link(self, link: Element) -> None:
        words = tidy("".join(link.itertext()))
        address = link.get("href", "")
        note = ""
        if len(words) < 12:
            if marker := _MARKER.match(words):
                self._marker(marker[1], link.get("title", ""))
                return
            if _TO_NOTE.search(address):
                name = _NOTE_PREFIX.sub("", address)
                note = _TABLE_CALL if name in self._table_notes else _CALL
                self._calls.setdefault(name, len(self.lines))
            elif words and (_FROM_NOTE.search(address) or _NOTE_ID.match(link.get("id", ""))):
                note = _NOTE
                self._note = _NOTE_PREFIX.sub("", address or link.get("id", ""))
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
            self._kind = Kind.FOOTNOTE if style in ("note", "separator-short") else Kind.TEXT
        elif "grid-list-column-1" in element.get("class", ""):
            self._end_number()
            self._add_number(self._flatten(element))
        elif tag == "p" and (kind := _kind_of(element, style)):
            self._heading(element, kind, style)
        elif style == "grid-container":
            self._list_item(element)
        elif style == "final":
            self._kind = Kind.FINAL
            self._read_block(element)
            self._kind = Kind.TEXT
        else:
            self._children(element)
        self._end_line()
        if style == "grid-container" and not self._flat:
            self._end_number()

    def _heading(self, element: Element, kind: Kind, style: str) -> None:
        parent = element.getparent()
        certain = (
            self._ruled
            or style == "title-article-norm"
            or (parent is not None and parent.get("id", "").startswith(("art_", "anx_")))
        )
        if kind is Kind.TITLE and self._ruled:
            kind = Kind.ANNEX
        listed = kind in (Kind.ARTICLE, Kind.ANNEX) and any(
            outer.get("class") == "grid-list-column-2" or (outer.tag == "td" and not certain)
            for outer in element.iterancestors("td", "div")
        )
        self._quoted = listed or "quot" in element.get("class", "")
        self._add(kind, self._flatten(element), certain)
        self._quoted = False

    def _table(self, table: Element, style: str) -> None:
        holds_data = style == "table" or table.get("border", "0") != "0"
        if holds_data:
            ids = (link.get("id", "") for link in table.iter("a"))
            self._table_notes.update(_NOTE_PREFIX.sub("", id) for id in ids if _NOTE_ID.match(id))
        for part in table:
            for row in part if part.tag in ("thead", "tbody", "tfoot") else [part]:
                if row.tag != "tr":
                    self._read_block(row)
                elif holds_data:
                    self._row(row)
                elif len(row):
                    # A list item: its number, perhaps a term, and then its text.
                    *before, last = row
                    self._end_number()
                    self._add_number(" ".join(map(self._flatten, before)))
                    self._list_item(last)
                    self._end_number()

    def _row(self, row: Element) -> None:
        line, columns = self._grid.row(row, [(cell, self._flatten(cell)) for cell in row])
        for words in _NOTES.split(line):
            self._add(Kind.ROW, words.strip(), columns=columns)

    def _add(self, kind: Kind, words: str, certain: bool = True, columns: str = "") -> None:
        self._ruled = self._ruled and not words
        noted = _NOTE in words
        if not noted and (kind is not Kind.FOOTNOTE or not words):
            super()._add(kind, words, certain, columns)
            return
        words = tidy(self._number + _NOTES.sub("", words))
        if noted or not self._notes or len(self._notes[-1][1].words) > LONGEST_JOIN:
            self._notes.append((self._note, Line(Kind.FOOTNOTE, words, unique(self._marks))))
        else:
            self._notes[-1][1].words += f" {words}"  # a later paragraph of the same note
        self._number, self._marks = "", []

    def _clean(self, text: str) -> str:
        words = tidy(text)
        if _CALL in words or _TABLE_CALL in words:
            words = tidy(_TABLE_CALLS.sub(TABLE_NOTE, _CALLS.sub("", words)))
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
