"""Cuts a provision's tree into statements, each with its citation, lead-in and closing words."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from regwatch.law.document import Role, Statement
from regwatch.law.readers.blocks import LONGEST_JOIN, Block, Text
from regwatch.law.readers.sentences import split_sentences

type Content = list[Block | Text]
type Path = tuple[str, ...]

# A row this long is a page laid out as a table, and is easier to review sentence by sentence.
LONG_ROW = 1000
# Every item repeats its lead-in and closing words, so their length multiplies.
LONGEST_FRAME = 4000

# The numbers in a quotation are another act's: "section 9(2), quoted 125A(1)".
_QUOTED = "quoted "
_NOT_OF_NUMBER = "‘“'\". "
_CONJUNCTIONS = ("and", "or", "and/or", "nor", "but")
_JOINT = re.compile(rf"(?: ?[;,.])?(?: ?(?<![\w/])({'|'.join(_CONJUNCTIONS)})[,;:]?)?$")
_INTRODUCES = (":", "—", "–", "-")
_OPENING_QUOTES = ("‘", "“", "'", '"')
_SERIAL = re.compile(r"(\(?(\d{1,3})[a-z]?[.)]?) \| (?!\d{1,3}(?: \||$))")
_SERIAL_HEADING = re.compile(r"(?i:no|row|item|entry|#)(?: no)?\.? \|")
_NAME = re.compile(r"[^\W\d]{2}")
_TERM = r"(?>[‘“'\"] ?([^‘“”\"]{1,120}?) ?[’”'\"](?!\w))"
_TERMS = re.compile(_TERM)
_DEFINITION = re.compile(
    rf"(?<!\w)(?P<terms>{_TERM}(?:,? (?:and |or )?\(?{_TERM}\)?){{0,8}})"
    r"(?:[^‘“;:]{0,160}?\b(?:means?|includes?|(?:has|have) the (?:same |respective )?meanings?"
    r"|(?:is|are) to be (?:read|construed|interpreted)|refers? to|does not include)\b|:|,? ?—$)"
)


class _Frame(NamedTuple):
    """Where some content stands, and the words around it."""

    path: Path = ()
    lead_in: str = ""
    closing: str = ""
    defines: tuple[str, ...] = ()
    # The conjunctions of the list that the content's last words end an item of.
    joined: list[str] | None = None


@dataclass(slots=True)
class _Cutter:
    cite: Callable[[Path], str]
    parts: list[Statement] = field(default_factory=list)
    number: str = ""  # printed before the next statement

    def cut(self, content: Content, frame: _Frame) -> None:
        pieces = _pieces(content)
        at, count = 0, len(pieces)
        here = frame
        closes = False
        while at < count:
            piece = pieces[at]
            at += 1
            if isinstance(piece, Block):
                joined = frame.joined if at == count else None
                self._cut_block(piece, _Frame(*here[:4], joined))
                continue
            end = _end_of_list(pieces, at)
            if end > at and _leads_in(piece, pieces[at]):
                closing = _closing(pieces, end)
                self._cut_list(piece, pieces[at:end], closing, here, end == count)
                at, closes = end, bool(closing)
                if closes:
                    here = here._replace(lead_in=_join(here.lead_in, piece.words))
                    continue
            else:
                role = piece.role
                if role is Role.SENTENCE and here.lead_in:
                    role = Role.CLOSING if closes else Role.ITEM
                self._add(piece, role, here, frame.joined if at == count else None)
            # Only an item's first sentence completes the lead-in.
            closes = False
            if here.lead_in and piece.role is Role.SENTENCE:
                here = _Frame(frame.path, defines=frame.defines, joined=frame.joined)

    def _cut_block(self, block: Block, frame: _Frame) -> None:
        self.number = _join(self.number, block.number)
        if label := block.label or (not block.number and _definition_label(block)):
            first = _first_text(block)
            if first and first.quoted and not any(step.startswith(_QUOTED) for step in frame.path):
                label = f"{_QUOTED}{block.number.strip(_NOT_OF_NUMBER)}"
            frame = _Frame((*frame.path, label), *frame[1:])
        self.cut(block.content, frame)
        self.number = ""

    def _cut_list(
        self, lead_in: Text, items: Content, closing: str, frame: _Frame, ends_item: bool
    ) -> None:
        place, number, self.number = len(self.parts), self.number, ""
        conjunctions: list[str] = []
        inner = _Frame(
            frame.path,
            _join(frame.lead_in, lead_in.words)[-LONGEST_FRAME:],
            _join(closing, frame.closing)[:LONGEST_FRAME],
            _terms(lead_in.words) or frame.defines,
            conjunctions,
        )
        for item in items:
            if item is items[-1] and ends_item and frame.joined is not None:
                # The "or" after a sub-list's last item joins the items of the list above.
                inner = inner._replace(joined=frame.joined)
            self._cut_block(item if isinstance(item, Block) else Block(content=[item]), inner)
        self.number = number
        # Where "and" and "or" are mixed, the place of each decides the meaning.
        telling = conjunctions if len(set(conjunctions)) > 1 else conjunctions[:1]
        self._add(lead_in, Role.LEAD_IN, frame, None, " ".join(telling))
        self.parts.insert(place, self.parts.pop())

    def _add(
        self, text: Text, role: Role, frame: _Frame, joined: list[str] | None, conjunction: str = ""
    ) -> None:
        words, joint = text.words, ""
        if joined is not None and text.role is Role.SENTENCE:
            found = _JOINT.search(words, max(1, len(words) - 11))
            if found and found[0]:
                words, joint = words[: found.start()], found[0]
                if found[1]:
                    joined.append(found[1])
        framed = text.role is Role.SENTENCE
        self.parts.append(
            Statement(
                words,
                self.cite(frame.path),
                role,
                frame.lead_in if framed else "",
                frame.closing if framed else "",
                self.number,
                frame.path,
                conjunction,
                text.quoted,
                text.prospective,
                text.extent,
                () if text.quoted else _terms(words) or frame.defines,
                text.marks,
                joint,
                text.columns,
                text.indent,
            )
        )
        self.number = ""


def cut_statements(content: Content, cite: Callable[[Path], str]) -> tuple[Statement, ...]:
    """A provision's parts in reading order. `cite` gives the citation of a path of numbers."""
    cutter = _Cutter(cite)
    cutter.cut(content, _Frame())
    return tuple(cutter.parts)


def brackets(path: Path) -> str:
    """The numbers as they follow a provision's: "(2)(a)", or "(2), row 3"."""
    return "".join([f", {label}" if " " in label else f"({label})" for label in path])


def _pieces(content: Content) -> Content:
    """The content with each text cut into sentences, and with unnumbered lists made lists."""
    pieces: Content = []
    listing = False  # among the unnumbered items that follow a lead-in
    host = pieces  # where numbered items go: an unnumbered item may have a list of its own
    for piece in _number_rows(content) if len(content) > 1 else content:
        if isinstance(piece, Block):
            if _last_text(piece):
                host.append(piece)
            continue
        words = piece.words
        before = _last_text(pieces[-1]) if pieces else None
        if before and piece.role is before.role is Role.SENTENCE and piece.quoted == before.quoted:
            if words.rstrip(",;:") in _CONJUNCTIONS and len(before.words) < LONGEST_JOIN:
                before.words += f" {words}"
                continue
            if pieces[-1] is before:
                listing = before.words.endswith(_INTRODUCES)
            elif listing:
                listing = words.startswith(_OPENING_QUOTES) or not before.words.endswith(".")
        else:
            listing = False
        if listing:
            item = Block(content=[piece])
            pieces.append(item)
            host = item.content if words.endswith(_INTRODUCES) else pieces
            continue
        host = pieces
        whole = piece.role is Role.HEADING or (piece.role is Role.ROW and len(words) < LONG_ROW)
        if whole or len(sentences := split_sentences(words)) == 1:
            pieces.append(piece)
        else:
            pieces.extend(map(piece.with_words, sentences))
    return pieces


def _number_rows(content: Content) -> Content:
    """Takes a first column that counts the rows for their numbers, as an insertion shifts them."""
    rows = {
        at: piece
        for at, piece in enumerate(content)
        if isinstance(piece, Text) and piece.role is Role.ROW
    }
    serials = {at: found for at, row in rows.items() if (found := _SERIAL.match(row.words))}
    if not serials:
        return content
    values = [int(found[2]) for found in serials.values()]
    counts = sum(after - before == 1 for before, after in pairwise(values)) * 2 >= len(values)
    # Rows that hold only figures have no other name than their first: "3 | 50 %".
    named = any(_NAME.search(found.string, found.end()) for found in serials.values())
    if not (counts and named) and not any(
        _SERIAL_HEADING.match(row.words) for row in rows.values()
    ):
        return content
    numbered = content.copy()
    for at, found in serials.items():
        row = rows[at]
        rest = row.with_words(row.words[found.end() :])
        numbered[at] = Block(found[1], f"row {found[1].strip('().')}", [rest])
    return numbered


def _last_text(piece: Block | Text) -> Text | None:
    if isinstance(piece, Text):
        return piece
    for inner in reversed(piece.content):
        if text := _last_text(inner):
            return text
    return None


def _first_text(piece: Block | Text) -> Text | None:
    if isinstance(piece, Text):
        return piece
    return next(filter(None, map(_first_text, piece.content)), None)


def _end_of_list(pieces: Content, at: int) -> int:
    while at < len(pieces) and isinstance(pieces[at], Block):
        at += 1
    return at


def _leads_in(text: Text, item: Block | Text) -> bool:
    if text.role is not Role.SENTENCE or text.words.endswith("."):
        return False
    paragraph = isinstance(item, Block) and item.number[:1].isdigit()
    if paragraph and not text.words.endswith(_INTRODUCES):
        return False
    # "... is replaced by the following:" is complete; what it quotes is another act's.
    first = _first_text(item)
    return bool(first and first.quoted == text.quoted and first.role is Role.SENTENCE)


def _closing(pieces: Content, end: int) -> str:
    """The words that finish the sentence after the list that ends before `end`, if any do."""
    after = pieces[end] if end < len(pieces) else None
    if not isinstance(after, Text) or after.role is not Role.SENTENCE:
        return ""
    last = _last_text(pieces[end - 1])
    unfinished = last and last.words.endswith(",") and not after.words.startswith(_OPENING_QUOTES)
    return after.words if unfinished or after.words.lstrip("(")[:1].islower() else ""


def _terms(words: str) -> tuple[str, ...]:
    if "‘" not in words and "“" not in words and '"' not in words and "'" not in words:
        return ()
    found = _DEFINITION.search(words, 0, 600)
    return tuple(_TERMS.findall(found["terms"])) if found else ()


def _definition_label(block: Block) -> str:
    """An unnumbered definition is cited by its term."""
    first = block.content[0]
    if isinstance(first, Text) and not first.quoted and first.words.startswith(_OPENING_QUOTES):
        for term in _terms(first.words):
            return f"definition of “{term}”".replace("’", "'")
    return ""


def _join(first: str, second: str) -> str:
    return f"{first} {second}" if first and second else first or second
