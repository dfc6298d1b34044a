"""Turns Formex elements into lines, following the marks that say what was amended or deleted."""

import re

from lxml import etree

from regwatch.law.document import Amendment, UnreadableDocument
from regwatch.law.readers.blocks import IMAGE, power_sign, tidy, unique
from regwatch.law.readers.eu import deleted_provision
from regwatch.law.readers.eu_lines import TABLE_NOTE, Kind, Line, LineWriter
from regwatch.law.readers.eu_names import full_celex
from regwatch.law.readers.markup import Element

SKIPPED = {
    "BIB.INSTANCE": "metadata",
    "FAM.COMP": "the list of amending acts",
    "PREAMBLE": "citations and recitals",
    "TOC": "a table of contents",
    "SIGNATURE": "signatures",
}
MAX_OPEN_MARKS = 25
# The commonest elements, which need nothing done and so are tried first.
_PLAIN_INLINE = frozenset({"TXT", "DATE", "REF.DOC.OJ"})
_PLAIN_BLOCKS = frozenset({"P", "ALINEA"})
_INLINE = frozenset(
    {
        *("HT", "FT", "REF.DOC", "LINK", "IE", "REF.NOTE", "ADDR"),
        *("TERM", "DEFINITION", "LV"),
        *("FORMULA", "FORMULA.S", "EXPR", "IND", "EXPONENT", "FRACTION", "DIVIDEND", "DIVISOR"),
        *("ROOT", "DEGREE", "SUM", "PRODUCT", "INTEGRAL", "UNDER", "OVER", "BAR", "FUNCTION"),
        *("OP.CMP", "OP.MATH", "OVERLINE", "VECTOR", "FMT.VALUE"),
    }
)
_NUMBERS = frozenset({"NO.PARAG", "NO.P", "NO.GR.SEQ", "PREFIX"})
_AROUND = {
    "DIVIDEND": ("(", ")/"),
    "DIVISOR": ("(", ")"),
    "EXPONENT": ("^(", ")"),
    "ROOT": ("√(", ")"),
    "SUM": ("Σ", " "),
    "PRODUCT": ("Π", " "),
    "INTEGRAL": ("∫", " "),
}
_BRACKETS = {"BRACKET": ("(", ")"), "SQBRACKET": ("[", "]"), "BRACE": ("{", "}"), "BAR": ("|", "|")}
_OPERATORS = {
    **{"EQ": "=", "NE": "≠", "LT": "<", "LE": "≤", "GT": ">", "GE": "≥", "AP": "≈", "EQV": "≡"},
    **{"PLUS": "+", "MINUS": "−", "PLUSMINUS": "±", "MULT": "·", "CARTPROD": "×", "DIV": "/"},
}
_DASHED = frozenset({"DASH", "NDASH", "BULLET"})
_THOUSANDS = re.compile(r"(?<=\d)(?=(?:\d{3}){1,6}$)")
_ENDS_WORD = re.compile(r"(?:[a-z]{2}|[.,;:)])$")
_ATTRIBUTE = re.compile(r"""([A-Z.]+)=["']([^"']*)""")
_PLACES = {"AR": "Article ", "AN": "Annex ", "AX": "Annex ", "AL": "subparagraph ", "PT": "point "}


class FormexLines(LineWriter):
    def __init__(self) -> None:
        super().__init__()
        self.removed: list[Amendment] = []  # the marks that deleted whole provisions
        self._open: dict[str, Amendment] = {}  # by the id of the instruction that opened them
        self._deleting: dict[str, Amendment] = {}
        self._seam = False  # a mark has just opened or closed, and may stand for a space

    def read_act(self, body: Element) -> Line:
        """Reads an act with the annexes in its file, and gives its title."""
        title = Line(Kind.TITLE, "")
        for child in body:
            if child.tag == "TITLE" and not title.words:
                title.words = self._flatten(child)
                title.marks, self._marks = unique(self._marks), []
            else:
                self._element(child)
        self._end_line()
        if self._deleting:
            raise UnreadableDocument("the Formex is damaged: a deleted range has no end")
        return title

    def read_annex(self, root: Element) -> None:
        self._element(root)

    def _write(self, text: str | None) -> None:
        if text and not self._deleting:
            if (
                self._seam
                and text[0].isalpha()
                and _ENDS_WORD.search(self._pieces[-1][-2:] if self._pieces else "")
            ):
                self._pieces.append(" ")
            self._seam = False
            self._pieces.append(text)
            if self._open and not text.isspace():
                self._marks += self._open.values()

    def _children(self, element: Element) -> None:
        if text := element.text:
            self._write(text)
        if len(element):
            for child in element:
                self._element(child)
                if tail := child.tail:
                    self._write(tail)

    def _element(self, element: Element) -> None:
        tag = element.tag
        if tag in _PLAIN_INLINE:
            self._children(element)
        elif tag in _PLAIN_BLOCKS:
            self._end_line()
            self._children(element)
            self._end_line()
        elif tag in _INLINE:
            self._inline(element, str(tag))
        elif tag in ("QUOT.START", "QUOT.END"):
            self._write(_character(element.get("CODE", "")))
        elif not isinstance(tag, str):
            self._instruction(element)
        elif tag in SKIPPED:
            self._skip(element)
        elif tag == "NOTE":
            self._note(element)
        elif tag == "INCL.ELEMENT":
            self._write(f" {IMAGE} ")
            self._children(element)
        elif tag in _NUMBERS and not self._flat:
            self._end_line()
            self._add_number(self._flatten(element))
        else:
            self._end_line()
            self._block(element, tag)
            self._end_line()

    def _inline(self, element: Element, tag: str) -> None:
        style = element.get("TYPE", "")
        if tag.startswith("OP."):
            self._write(f" {_OPERATORS.get(style, style)} ")
        elif tag == "TERM":
            holder = next(element.iterancestors("DLIST"), element)
            term = f"{self._flatten(element)}{holder.get('SEPARATOR', '')} "
            if self._flat:
                self._write(term)
            elif not self._deleting:
                self._add_number(term)
        elif style == "UC" or (tag == "FT" and style in ("NUMBER", "DECIMAL", "CN")):
            start = len(self._pieces)
            self._children(element)
            self._pieces[start:] = [_displayed("".join(self._pieces[start:]), style)]
        else:
            before, after = _AROUND.get(tag) or _BRACKETS.get(style) or ("", "")
            self._write(power_sign(self._pieces, element.itertext()) if style == "SUP" else before)
            self._children(element)
            self._write(after)

    def _block(self, element: Element, tag: str) -> None:
        kind, quoted = self._kind, self._quoted
        if tag == "ITEM":
            parent = element.getparent()
            if parent is not None and parent.get("TYPE") in _DASHED and not self._deleting:
                if self._flat:
                    self._write("— ")
                elif element.find("NP") is None:
                    self._add_number("—")
        elif tag in ("LIST", "DLIST") and not self._flat:
            self._end_number()
        elif tag == "QUOT.S":
            self._quoted = True
        elif tag == "FINAL":
            self._kind = Kind.FINAL
        elif tag in ("CONS.ANNEX", "ANNEX") and self._opens_untitled(element):
            self._add(Kind.ANNEX, "ANNEX")
        if self._flat:
            self._children(element)
        elif tag == "ROW":
            self._row(element)
        elif tag == "TBL":
            self._table(element)
        elif tag == "TI.ART":
            self._heading(Kind.ARTICLE, element)
        elif tag in ("STI.ART", "TI.BLK", "STI.BLK"):
            self._heading(Kind.HEADING if tag == "STI.ART" else Kind.ROW, element)
        elif tag == "TITLE":
            self._title(element)
        elif tag in ("ITEM", "DLIST.ITEM"):
            self._list_item(element)
        else:
            self._children(element)
        if tag in ("ITEM", "DLIST.ITEM", "PARAG", "NP") and not self._flat:
            self._end_line()
            self._end_number()
        if self._kind is not kind or self._quoted is not quoted:
            self._end_line()
            self._kind, self._quoted = kind, quoted

    def _opens_untitled(self, annex: Element) -> bool:
        """A first annex without a title would be skipped, as part of the signatures."""
        untitled = annex.find("TITLE") is None and not (self._quoted or self._deleting)
        return untitled and not any(line.kind is Kind.ANNEX for line in self.lines)

    def _title(self, title: Element) -> None:
        parent = title.getparent()
        holder = "" if parent is None else parent.tag
        kind = Kind.HEADING
        if holder == "DIVISION":
            kind = Kind.DIVISION
        elif holder in ("CONS.ANNEX", "ANNEX", "AGR", "GENERAL"):
            kind = Kind.ANNEX
        for part in title:
            in_lines = part.tag in ("TI", "STI") and not (part.text or "").strip()
            for line in part if in_lines else [part]:
                if not isinstance(line.tag, str):
                    self._instruction(line)
                else:
                    self._heading(kind, line)
                    kind = Kind.HEADING

    def _heading(self, kind: Kind, element: Element) -> None:
        if self._deleting and kind in (Kind.ARTICLE, Kind.ANNEX) and not self._quoted:
            mark = next(reversed(self._deleting.values()))
            heading = Line(kind, tidy("".join(element.itertext())))
            self.removed.append(deleted_provision(mark, heading))
        self._add(kind, self._flatten(element))

    def _table(self, table: Element) -> None:
        """A table's notes come first in the file and last on the page."""
        notes: list[Line] = []
        self._table_notes.update(
            note.get("NOTE.ID", "") for note in table.iterfind("GR.NOTES/NOTE")
        )
        for child in table:
            start = len(self.lines)
            self._element(child)
            if child.tag == "GR.NOTES":
                notes = self.lines[start:]
                del self.lines[start:]
        self.lines += notes

    def _row(self, row: Element) -> None:
        cells = []
        for child in row:
            if not isinstance(child.tag, str):
                self._instruction(child)
            else:
                cells.append((child, self._flatten(child)))
        words, columns = self._grid.row(row, cells)
        self._add(Kind.ROW, words, columns=columns)

    def _note(self, note: Element) -> None:
        if note.get("NOTE.REF") in self._table_notes:
            self._write(TABLE_NOTE)
        outer, self._marks = self._marks, []
        words = self._flatten(note)
        parent = note.getparent()
        kind = Kind.ROW if parent is not None and parent.tag == "GR.NOTES" else Kind.FOOTNOTE
        if words:
            self.lines.append(Line(kind, words, unique(self._marks), self._quoted))
        self._marks = outer

    def _skip(self, element: Element) -> None:
        # A range may open or close within what is skipped.
        for instruction in element.iter(etree.PI):
            self._instruction(instruction)
        self._marks.clear()

    def _instruction(self, instruction: Element) -> None:
        target = getattr(instruction, "target", "")
        if target not in ("CLG.MDFO", "CLG.MDFC"):
            return
        self._seam = True
        facts = dict(_ATTRIBUTE.findall(instruction.text or ""))
        if target == "CLG.MDFC":
            self._open.pop(facts.get("IDREF", ""), None)
            self._deleting.pop(facts.get("IDREF", ""), None)
            return
        action = facts.get("ACTION", "").lower()
        mark = Amendment(
            instrument=full_celex(facts.get("ACTIVE.DOC", "")),
            location=_location(facts.get("ACTIVE.LOC", "")),
            action=action,
        )
        if len(self._open) + len(self._deleting) >= MAX_OPEN_MARKS:
            raise UnreadableDocument(
                f"the Formex has over {MAX_OPEN_MARKS} amendments open at once"
            )
        if action == "deleted":
            self._deleting[facts.get("ID", "")] = mark
            self._marks.append(mark)
        else:
            self._open[facts.get("ID", "")] = mark


def _character(code: str) -> str:
    return chr(int(code, 16)) if re.fullmatch("[0-9A-Ca-c][0-9A-Fa-f]{3}", code) else "'"


def _displayed(text: str, style: str) -> str:
    """What the page shows for text that Formex leaves to the typesetter."""
    if style == "UC":
        return text.upper()
    if style == "CN":
        return " ".join(filter(None, (text[:4], text[4:6], text[6:]))) if text.isdigit() else text
    whole, comma, fraction = text.partition(",")
    return _THOUSANDS.sub(" ", whole) + comma + fraction


def _location(code: str) -> str:
    """AR:1;PT:7;PT:b is Article 1(7)(b), and AR:1 .AND. AX:0 is Article 1 and Annex."""
    return " and ".join(filter(None, map(_place, code.replace("AX:0", "AX:").split(" .AND. "))))


def _place(code: str) -> str:
    steps = [step.partition(":") for step in code.split(";") if ":" in step]
    if not steps:
        return ""
    (kind, _, number), *rest = steps
    inner = "".join(f"({label})" for kind, _, label in rest if kind in ("PA", "PT") and label)
    return f"{_PLACES[kind]}{number}{inner}".strip() if kind in _PLACES else ""
