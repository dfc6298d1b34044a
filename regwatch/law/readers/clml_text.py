"""Turns the elements within a UK provision into blocks and texts."""

import re
from typing import NamedTuple

from regwatch.law.document import Amendment, Role
from regwatch.law.numerals import ROMAN
from regwatch.law.readers.blocks import (
    IMAGE,
    LONGEST_JOIN,
    Block,
    Text,
    power_sign,
    tidy,
    unique,
)
from regwatch.law.readers.clml_notes import Commentaries
from regwatch.law.readers.markup import Element, check_paragraphs, local_name
from regwatch.law.readers.statements import Content
from regwatch.law.readers.tables import Grid

SKIPPED = {
    "Metadata": "metadata",
    "Commentaries": "editorial notes",
    "Footnotes": "editorial notes",
    "MarginNotes": "editorial notes",
    "Footnote": "editorial notes",
    "ExplanatoryNotes": "an explanatory note, which is no part of the law",
    "EarlierOrders": "an explanatory note, which is no part of the law",
    "Contents": "a table of contents",
    "Reference": "the pointer from a schedule to the provision that brings it in",
    "SignedSection": "signatures",
    "PrimaryPrelims": "the preamble, number and dates (the titles are kept)",
    "SecondaryPrelims": "the preamble, number and dates (the titles are kept)",
    "EUPrelims": "the preamble, number and dates (the titles are kept)",
    "Resources": "pictures",
    "annotation": "a second encoding of a formula",
}
_NUMBERED = frozenset({"P1", "P2", "P3", "P4", "P5", "P6", "P7", "Division"})
_HEADINGS = frozenset({"Title", "Subtitle", "Number", "caption"})
_LINES = frozenset({"Text", "math", "Key", "LongTitle"})
_AMENDED = frozenset({"Addition", "Substitution", "Repeal"})
_INLINE = frozenset(
    {
        *_AMENDED,
        *("Term", "Definition", "Citation", "CitationSubRef", "InternalLink", "ExternalLink"),
        *("InlineAmendment", "InlineExtract", "Emphasis", "Strong", "Underline", "SmallCaps"),
        *("Uppercase", "Expanded", "Inferior", "Superior", "Acronym", "Abbreviation", "Span"),
        *("Proviso", "FootnoteRef", "MarginNoteRef"),
    }
)
_CHARACTERS = {"Minus": "−", "DotPadding": " ", "LinePadding": " "}
_FORMULA = {
    "mfrac": ("(", ")/(", ")"),
    "msup": ("", "^(", ")"),
    "msqrt": ("√(", "", ")"),
    "mroot": ("√(", "; ", ")"),
    "mfenced": (" (", " ", ") "),
}
_DOTS = re.compile(r"(?:\. ?\.(?: ?\.)+|…)(?: ?…)*")
_WORD = re.compile(r"\w")


class Scope(NamedTuple):
    """What an element inherits from those around it."""

    quoted: bool = False
    prospective: bool = False
    extent: str = ""
    repealed: bool = False

    def within(self, element: Element) -> Scope:
        status, extent = element.get("Status"), element.get("RestrictExtent")
        if not status and not extent:
            return self
        return Scope(
            self.quoted,
            self.prospective or status == "Prospective",
            extent or self.extent,
            self.repealed or status in ("Repealed", "Dead", "Discarded"),
        )


class ClmlText:
    def __init__(self, commentaries: Commentaries) -> None:
        self._commentaries = commentaries
        self._paragraphs = 0
        self._grid = Grid()
        self.marks: list[Amendment] = []  # all those met since the caller last took them
        self._inherited: list[Amendment] = []  # on a number, and so on the words that follow it

    def take_marks(self) -> tuple[Amendment, ...]:
        marks, self.marks, self._inherited = unique(self.marks), [], []
        return marks

    def add(self, element: Element, scope: Scope, into: Content) -> None:
        name = local_name(element)
        if name in _LINES:
            self.add_line(element, Role.SENTENCE, scope, into)
        elif name in _NUMBERED:
            into.append(self._numbered(element, scope.within(element)))
        elif name in _HEADINGS:
            self.add_line(element, Role.HEADING, scope, into)
        elif name == "tr":
            self._row(element, scope, into)
        elif name in ("OrderedList", "UnorderedList"):
            self._list(element, scope, into)
        elif name in ("BlockAmendment", "BlockExtract"):
            quote = Block()
            self.add_children(element, scope._replace(quoted=True), quote.content)
            into.append(quote)
        elif name == "AppendText":
            self._append(element, scope, into)
        elif name in ("Image", "IncludedDocument"):
            into.append(Text(IMAGE, Role.ROW, (), *scope[:3]))
        elif name == "CommentaryRef":
            self._mark(element.get("Ref"))
        elif name in _INLINE or (element.text and not element.text.isspace()):
            if name and name not in SKIPPED:
                self.add_line(element, Role.SENTENCE, scope, into)
        elif name not in SKIPPED:
            self.add_children(element, scope.within(element), into)

    def add_children(self, element: Element, scope: Scope, into: Content) -> None:
        for child in element:
            self.add(child, scope, into)

    def add_line(self, element: Element, role: Role, scope: Scope, into: Content) -> None:
        start = len(self.marks)
        self._add_text(Text(self.words(element), role), start, scope, into)

    def _add_text(self, text: Text, start: int, scope: Scope, into: Content) -> None:
        inherited, self._inherited = self._inherited, []
        if text.words and not scope.repealed:
            self._paragraphs += 1
            check_paragraphs(self._paragraphs)
            text.marks = unique(inherited + self.marks[start:])
            text.quoted, text.prospective, text.extent = scope[:3]
            into.append(text)

    def words(self, element: Element) -> str:
        """All the live words in an element, without the dots that stand for repealed ones."""
        if len(element):
            pieces: list[str] = []
            self._inline(element, pieces)
            words = _join_notices(tidy("".join(pieces)))
        else:
            words = tidy(element.text or "")
        if ".." in words or ". ." in words or "…" in words:
            words = tidy(_DOTS.sub(" ", words))
            return words if _WORD.search(words) else ""
        return words

    def _inline(self, element: Element, pieces: list[str]) -> None:
        if element.text:
            pieces.append(element.text)
        for child in element:
            name = local_name(child)
            if name in _AMENDED:
                self._amended(child, name, pieces)
            elif name in _INLINE:
                if name == "Superior":
                    pieces.append(power_sign(pieces, child.itertext()))
                self._inline(child, pieces)
            elif name == "CommentaryRef":
                self._mark(child.get("Ref"))
            elif name == "Character":
                pieces.append(_CHARACTERS.get(child.get("Name", ""), " "))
            elif name == "Image":
                pieces.append(IMAGE)
            elif name == "Pnumber":
                pieces.append(f" ({number}) " if (number := self.words(child)) else "")
            elif name in _FORMULA:
                before, between, after = _FORMULA[name]
                pieces.append(before + between.join(map(self.words, child)) + after)
            elif name and name not in SKIPPED:
                pieces.append(" ")
                self._inline(child, pieces)
                pieces.append(" ")
            if child.tail:
                pieces.append(child.tail)

    def _amended(self, element: Element, name: str, pieces: list[str]) -> None:
        self._mark(element.get("CommentaryRef"))
        extent = element.get("Extent")
        if name == "Repeal" and (
            element.get("RetainText") in ("true", "1")
            or self._commentaries.is_limited(element.get("CommentaryRef"))
        ):
            # Still law somewhere, or for some purposes. The page shows that with brackets too.
            notice = f"repealed for {extent or 'some purposes'}"
        elif name == "Repeal":
            return
        elif extent:
            notice = f"for {extent}"
        else:
            self._inline(element, pieces)
            return
        pieces.append(f"\ue000{notice}\ue001")
        self._inline(element, pieces)
        pieces.append("\ue002")

    def _mark(self, reference: str | None) -> None:
        if amendment := self._commentaries.amendment(reference):
            self.marks.append(amendment)

    def number(self, element: Element) -> str:
        """A provision's number. A mark on it is about the provision, so its first words get it."""
        start = len(self.marks)
        self.words(element)
        self._inherited += self.marks[start:]
        return tidy("".join(element.itertext())).strip("(). ")

    def _numbered(self, element: Element, scope: Scope) -> Block:
        block = Block()
        for child in element:
            if local_name(child) in ("Pnumber", "Number") and not block.number:
                label = self.number(child)
                if label:
                    block.number = label if local_name(element) == "P1" else f"({label})"
                block.label = label
            else:
                self.add(child, scope, block.content)
        self._inherited = []
        return block

    def _list(self, element: Element, scope: Scope, into: Content) -> None:
        style = element.get("Type", "arabic") if local_name(element) == "OrderedList" else ""
        for place, item in enumerate(element, start=1):
            label = item.get("NumberOverride", "").strip("(). ") or _implied(style, place)
            block = Block(f"({label})" if label else "", label)
            self.add_children(item, scope, block.content)
            into.append(block)

    def _row(self, row: Element, scope: Scope, into: Content) -> None:
        start = len(self.marks)
        cells = []
        for cell in row:
            # The notes to a table are part of it, unlike the editors' footnotes.
            notes = [self.words(note) for note in cell.iterchildren("{*}Footnote")]
            cells.append((cell, " ".join([self.words(cell), *notes]).strip()))
        words, columns = self._grid.row(row, cells)
        self._add_text(Text(words, Role.ROW, columns=columns), start, scope, into)

    def _append(self, element: Element, scope: Scope, into: Content) -> None:
        """The words after a quotation: most often only the punctuation that ends the sentence."""
        words = self.words(element)
        last: Block | Text | None = into[-1] if into else None
        while isinstance(last, Block):
            last = last.content[-1] if last.content else None
        if last and len(words) < 8 and len(last.words) < LONGEST_JOIN:
            last.words += words if words[:1] in ";,." else f" {words}"
        elif last or _WORD.search(words):
            self.add_line(element, Role.SENTENCE, scope, into)


_NOTICE_END = re.compile("(?<=[^\ue001])((?:[—:;,.](?: and| or)?)? ?)\ue002")
_NOTICE = re.compile("\ue000([^\ue001]*)\ue001([^\ue000\ue002]*)\ue002( ?)\ue000\\1\ue001")


def _join_notices(words: str) -> str:
    """One amendment is wrapped run by run; its notice is written once."""
    if "\ue000" not in words:
        return words
    count = 1
    while count:
        words, count = _NOTICE.subn("\ue000\\1\ue001\\2\\3", words)
    # Punctuation goes outside the bracket, where it still ends an item or opens a list.
    words = _NOTICE_END.sub(r"]\1", words)
    return tidy(words.replace("\ue000", "[").replace("\ue001", ": ").replace("\ue002", "]"))


def _implied(style: str, place: int) -> str:
    label = str(place) if style else ""
    if style.startswith("alpha"):
        label = chr(97 + (place - 1) % 26) * min(3, 1 + (place - 1) // 26)
    elif style.startswith("roman") and place < len(ROMAN):
        label = ROMAN[place].lower()
    return label.upper() if style.endswith("Upper") else label
