"""Gathers the lines of an EU act, from Formex or HTML, into provisions."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile

from regwatch.law.document import Amendment, Marks, Provision, Role
from regwatch.law.readers.blocks import LONGEST_JOIN, Block, Ids, Text, unique
from regwatch.law.readers.eu_lines import Kind, Line
from regwatch.law.readers.eu_names import ANNEX, ARTICLE, DIVISION, SIGNED, slug
from regwatch.law.readers.markup import check_paragraphs
from regwatch.law.readers.outline import is_heading, nest, starts_with_number
from regwatch.law.readers.quotations import mark_quotations
from regwatch.law.readers.statements import Path, brackets, cut_statements


@dataclass(slots=True)
class _Draft:
    id: str
    citation: str
    division: str = ""
    texts: list[Text] = field(default_factory=list)
    marks: list[Amendment] = field(default_factory=list)


_ROLES = {Kind.TEXT: Role.SENTENCE, Kind.FINAL: Role.SENTENCE, Kind.ROW: Role.ROW}
_LEGAL_BASIS = re.compile(r"\((?:ex )?Articles? \d.*\)")
_TRAILING = (")", ",", ";", ". ")
_BINDING = re.compile(r"This (?:Regulation|Decision) (?:shall be|is) binding in ")
# The title of a cited act may hold a "must" or a "may".
_RULE = re.compile(r" shall |^(?!.*\bOJ\b).* (?:must|may) ")
_EDITORIAL = re.compile(
    r"^Editorial note|Text with EEA|\bOJ,? ?(?:No\b|[LC]\b|[LC]?\d|Special)|Official Journal|ELI:"
)
_TITLE_NOTE = re.compile(r" ?\((?:Text with|recast|codifi|notified|Only the)[^)]*\)+", re.I)


class _Gatherer:
    def __init__(self) -> None:
        self.drafts: list[_Draft] = []
        self.footnotes: list[Block | Text] = []
        self.divisions: dict[str, str] = {}  # "Chapter" -> "II", outermost first
        self.latest = Kind.TEXT
        self.in_annexes = False
        self.closed = False  # the final words have begun
        self.signed = False

    def take(self, line: Line) -> None:
        kind, words = line.kind, line.words
        if kind is Kind.FOOTNOTE:
            # Most only say where a cited act was published; the others may hold a rule.
            if _RULE.search(words) or (words and not _EDITORIAL.search(words)):
                label = f"note to {self.drafts[-1].citation}" if self.drafts else ""
                self.footnotes.append(Block("", label, [Text(words, marks=line.marks)]))
            return
        if words and not line.quoted:
            words = self._open(kind, words)
            self.latest = kind
        if self.signed:
            return
        if not self.drafts:
            self._start("text", "Text")
        draft = self.drafts[-1]
        draft.marks += line.marks
        if not words:
            return
        text = Text(words, _ROLES.get(kind, Role.HEADING), line.marks, line.quoted)
        text.columns, text.indent = line.columns, line.indent
        last = draft.texts[-1] if draft.texts else None
        if not last and kind is Kind.TEXT and self._in_article() and is_heading(words):
            text.role = Role.HEADING
        if last and self._carries_on(last, text, len(draft.texts)):
            glue = "" if last.words.endswith("(") or f"{words} ".startswith(_TRAILING) else " "
            last.words += glue + words
            last.marks = unique(last.marks + text.marks)
        else:
            draft.texts.append(text)

    def _in_article(self) -> bool:
        return self.drafts[-1].id.startswith("article")

    def _carries_on(self, last: Text, text: Text, count: int) -> bool:
        """Whether a line break is only the typesetter's."""
        in_heading = count == 1 and last.role is Role.HEADING and not text.quoted
        if len(last.words) > LONGEST_JOIN:
            return False
        if in_heading and self._in_article():
            return text.role is Role.HEADING or bool(_LEGAL_BASIS.fullmatch(text.words))
        if text.role is not last.role or text.role is Role.ROW:
            return False
        if last.words.endswith((" :", "=")):  # a defined term, with its definition under it
            return not starts_with_number(text.words)
        return last.words.endswith("(") or f"{text.words} ".startswith(_TRAILING)

    def _open(self, kind: Kind, words: str) -> str:
        """Starts a provision if the line opens one, and gives back the rest of the line."""
        if kind is Kind.ANNEX:
            # The second line of an annex's title may be marked up like the first.
            subtitle = self.in_annexes and self.latest is Kind.ANNEX and not ANNEX.match(words)
            return words if subtitle else self._open_annex(words)
        if self.in_annexes:
            return words
        if kind is Kind.ARTICLE:
            found = ARTICLE.fullmatch(words) or ARTICLE.search(words)
            number = (found[2] or "").replace(" ", "") if found else slug(words)
            citation = f"Article {number}" if found and number else words[:60]
            self._start(f"article-{number.lower() or 'sole'}", citation)
            heading = words[found.end() :].lstrip(" :—–-") if found else ""
            return heading if heading[:1].isalpha() else ""
        if kind is Kind.DIVISION:
            return self._open_division(words)
        if SIGNED.match(words):
            self.signed = True
        elif (kind is Kind.FINAL or _BINDING.match(words)) and not (self.signed or self.closed):
            self.closed = True
            self.divisions.clear()
            self._start("final", "Final words")
        return words

    def _open_annex(self, words: str) -> str:
        self.divisions.clear()
        if found := ANNEX.match(words):
            number = found[1] or ""
            self._start(slug(f"annex {number.replace(' ', '')}"), f"Annex {number}".strip())
            words = words[found.end() :]
        elif not (self.in_annexes and words.lower().startswith("appendix")):
            self._start(slug(words) or "annex", words[:60])
        self.in_annexes = True
        return words

    def _open_division(self, words: str) -> str:
        found = DIVISION.match(words)
        if not found:
            # A heading with no number is one of the division that it stands in.
            self._start_division()
            return words
        level = re.sub("[- ]", "", found[1]).capitalize()
        while level in self.divisions:
            self.divisions.popitem()
        self.divisions[level] = found[2].replace(" ", "")
        self._start_division()
        return words[found.end() :]

    def _start_division(self) -> None:
        name = self._division()
        identifier = "-".join(map(slug, name.split(", "))) or "headings"
        self._start(identifier, name or "Headings")

    def _division(self) -> str:
        return ", ".join(f"{level} {number}" for level, number in self.divisions.items())

    def _start(self, identifier: str, citation: str) -> None:
        self.signed = False
        self.drafts.append(_Draft(identifier, citation, self._division()))


def gather(title: Line, lines: list[Line]) -> tuple[Provision, ...]:
    """The provisions in some lines, which run from the end of the preamble."""
    check_paragraphs(len(lines))
    mark_quotations(lines)
    gatherer = _Gatherer()
    for line in lines:
        gatherer.take(line)
    drafts = [
        draft
        for draft in _merge_divisions(gatherer.drafts)
        if draft.texts or draft.id.startswith(("article", "annex"))
    ]
    if drafts and title.words:
        heading = Text(_TITLE_NOTE.sub("", title.words), Role.HEADING, title.marks)
        drafts.insert(0, _Draft("title", "Title", "", [heading], list(title.marks)))
    ids = Ids()
    # An emptied article gives way to a new one that took its number.
    live = {draft.id for draft in drafts if draft.texts}
    provisions = [_provision(d, ids) for d in drafts if d.texts or d.id not in live]
    if provisions and gatherer.footnotes:
        notes = cut_statements(gatherer.footnotes, partial(_cite, "Footnotes", False))
        marks = unique([mark for note in notes for mark in note.amendments])
        provisions.append(
            Provision(ids.claim("footnotes"), "Footnotes", "", notes, amendments=marks)
        )
    return tuple(provisions)


def _merge_divisions(drafts: list[_Draft]) -> list[_Draft]:
    """Puts the unnumbered headings of a division with its own, as they have no id."""
    merged = []
    divisions: dict[str, _Draft] = {}
    for draft in drafts:
        if draft.citation in (draft.division, "Headings"):
            first = divisions.setdefault(draft.id, draft)
            if first is not draft:
                first.texts += draft.texts
                first.marks += draft.marks
                continue
        merged.append(draft)
    return merged


def _provision(draft: _Draft, ids: Ids) -> Provision:
    texts = draft.texts
    is_article = draft.id.startswith("article")
    parts = cut_statements(nest(texts), partial(_cite, draft.citation, is_article))
    heading = parts[0].words if parts and parts[0].role is Role.HEADING else ""
    emptied = not parts
    return Provision(
        id=ids.claim(draft.id),
        citation=draft.citation,
        heading=heading,
        parts=parts,
        division=draft.division,
        repealed=emptied,
        amendments=unique(draft.marks),
    )


def _cite(provision: str, is_article: bool, path: Path) -> str:
    """Article 2(1)(a), but Annex I, Part A, point 2.1(a)."""
    if is_article:
        return provision + brackets(path)
    named = list(takewhile(lambda label: " " in label, path))
    points = path[len(named) :]
    for at in range(len(points) - 1, 0, -1):
        if points[at].startswith(f"{points[at - 1]}."):  # point 2.1 already says "2"
            points = points[at:]
            break
    if points:
        lettered = points[0].islower() and points[0].isalpha()
        named.append(f"point {brackets(points) if lettered else points[0] + brackets(points[1:])}")
    return ", ".join((provision, *named))


def deletions(lines: Iterable[Line]) -> Marks:
    """The marks that are all that is left of some text."""
    return unique([mark for line in lines if not line.words for mark in line.marks])


def deleted_provision(mark: Amendment, heading: Line) -> Amendment:
    """The mark, with the id of the provision whose heading it deleted."""
    gatherer = _Gatherer()
    gatherer.take(heading)
    return replace(mark, provision=gatherer.drafts[-1].id)
