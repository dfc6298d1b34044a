"""Finds the provisions of a CLML document, and a home for the text that stands between them."""

import re
from dataclasses import dataclass, field
from functools import partial

from regwatch.law.document import Amendment, Provision, Role, is_annexed
from regwatch.law.readers.blocks import Block, Ids, Text, unique
from regwatch.law.readers.clml_notes import Commentaries
from regwatch.law.readers.clml_text import SKIPPED, ClmlText, Scope
from regwatch.law.readers.markup import Element, local_name
from regwatch.law.readers.statements import Content, Path, brackets, cut_statements

_DIVISIONS = frozenset(
    {
        *("Group", "Part", "Chapter", "Schedule", "Appendix", "Attachment"),
        *("EUPart", "EUTitle", "EUChapter", "EUSection", "EUSubsection"),
    }
)
_WRAPPERS = frozenset(
    {
        *("Body", "EUBody", "Schedules", "ScheduleBody", "AppendixBody", "Pblock", "PsubBlock"),
        *("Attachments", "AttachmentGroup", "EURetained", "P1group", "P"),
    }
)
_LONGEST_ID = 190
_LOWER_CASE = ("section", "regulation", "rule", "paragraph")
_KINDS = (
    "schedule|annex|appendix|attachment|part|title|chapter|subsection|section|regulation|article"
    "|rule|paragraph|division"
)
_STEP = re.compile(rf"(?<![a-z])({_KINDS})(?:-(?!(?:{_KINDS})\b)([^-]+)|$|(?=-paragraph|-part))")
_CROSSHEADING = re.compile(r"crossheading-[^_]*_|attachment-group-")


@dataclass(slots=True)
class _Draft:
    id: str
    scope: Scope
    division: str = ""
    heading: str = ""
    numbered: bool = False
    content: Content = field(default_factory=list)
    marks: list[Amendment] = field(default_factory=list)


class ClmlProvisions:
    def __init__(self, root: Element, commentaries: Commentaries) -> None:
        self._scope = Scope().within(root)
        self._text = ClmlText(commentaries)
        self._versions = {v.get("id"): v for v in root.iterfind("{*}Versions/{*}Version")}
        self._drafts: list[_Draft] = []
        self._ids = Ids()
        self._unit = "section"  # what the body's provisions are called, where they have no id
        self._crossheading = ""

    def read(self, body: Element) -> tuple[Provision, ...]:
        self._unit = {"Primary": "section", "Secondary": "regulation"}.get(
            local_name(body), "article"
        )
        scope = self._scope.within(body)
        title = self._start("title", scope)
        self._titles(body, scope, title)
        self._walk(body, scope, self._start("text", scope))
        provisions = (self._provision(draft) for draft in self._drafts)
        return tuple(provision for provision in provisions if provision)

    def _titles(self, body: Element, scope: Scope, home: _Draft) -> None:
        for prelims in body.iterchildren(
            "{*}PrimaryPrelims", "{*}SecondaryPrelims", "{*}EUPrelims"
        ):
            for line in prelims.iterchildren("{*}Title", "{*}MultilineTitle", "{*}LongTitle"):
                self._text.add_line(line, Role.HEADING, scope, home.content)
        home.marks += self._text.take_marks()

    def _start(self, wanted: str, scope: Scope, division: str = "") -> _Draft:
        draft = _Draft(self._ids.claim(wanted[:_LONGEST_ID]), scope, division)
        self._drafts.append(draft)
        return draft

    def _walk(self, element: Element, scope: Scope, home: _Draft) -> None:
        """Reads what stands in a division. Whatever has no number of its own goes to `home`."""
        holder = local_name(element)
        # The editors make a schedule's headings cross-headings in one version and not in another.
        own_title = (
            holder == "P1group" and not is_annexed(home.id) and element.find("{*}P1") is not None
        )
        title: Element | None = None
        for child in element:
            name = local_name(child)
            if name == "P1":
                self._numbered(child, scope.within(child), home, title)
                title = None
            elif name in _DIVISIONS:
                self._division(child, scope.within(child), home)
            elif name in _WRAPPERS and (name != "P" or child.find("{*}P1") is not None):
                if name == "EURetained":  # a protocol, attached to a treaty
                    self._titles(child, scope, home)
                self._walk(child, scope.within(child), home)
                self._other_extents(child, scope, self._drafts[-1])
            elif name == "Title" and own_title:
                title = child
            elif name == "Number" and holder in _DIVISIONS:
                self._text.number(child)
            elif name not in SKIPPED and (name, holder) != ("Title", "Schedules"):
                count = len(home.content)
                self._text.add(child, scope, home.content)
                home.marks += self._text.take_marks()
                added = home.content[count:]
                if name == "Title" and holder not in _DIVISIONS:
                    self._crossheading = _first_heading(added)
        if holder in ("Pblock", "P1group") and not own_title:
            self._crossheading = ""

    def _division(self, element: Element, scope: Scope, outer: _Draft) -> None:
        number = element.find("{*}Number")
        printed = "" if number is None else "".join(number.itertext())
        name = "-".join(re.findall(r"\w+", printed.lower())[:3]) or local_name(element).lower()
        wanted = element.get("id") or (name if outer.id == "text" else f"{outer.id}-{name}")
        draft = self._start(wanted, scope)
        draft.division = _citation(draft.id)
        self._walk(element, scope, draft)
        draft.marks += self._text.take_marks()
        self._other_extents(element, scope, draft)

    def _numbered(self, p1: Element, scope: Scope, home: _Draft, title: Element | None) -> None:
        content: Content = []
        if title is not None:
            self._text.add_line(title, Role.HEADING, scope, content)
        headed = len(content)
        number = ""
        for child in p1:
            if local_name(child) == "Pnumber":
                number = self._text.number(child)
            else:
                self._text.add(child, scope, content)
        draft = self._start(p1.get("id") or self._id_of(number, home), scope, home.division)
        draft.numbered = True
        draft.heading = _first_heading(content) or self._crossheading
        # A repealed provision keeps its heading on the page, but that is no longer law.
        draft.content = content if _has_words(content[headed:]) else []
        draft.marks += self._text.take_marks()
        self._other_extents(p1, scope, draft)

    def _id_of(self, number: str, home: _Draft) -> str:
        name = "-".join(re.findall(r"\w+", re.sub("(?i)^article", "", number))) or "0"
        if attached := re.match(r".*attachment-\d+", home.id):
            return f"{attached[0]}-article-{name}"
        outer = re.match(r"(?:schedule|annex|appendix)(?:-(?!part\b)[^-]+)?", home.id)
        return f"{outer[0]}-paragraph-{name}" if outer else f"{self._unit}-{name}"

    def _other_extents(self, element: Element, scope: Scope, draft: _Draft) -> None:
        """Adds the text that a provision has in another part of the United Kingdom."""
        for reference in element.get("AltVersionRefs", "").split():
            for other in self._versions.pop(reference, ()):
                inner = scope.within(other)
                for part in other if local_name(other) == "P1group" else [other]:
                    start = len(draft.content)
                    self._text.add(part, inner, draft.content)
                    for block in draft.content[start:]:
                        if isinstance(block, Block):
                            block.number, block.label = f"[{inner.extent}]", ""
            draft.marks += self._text.take_marks()

    def _provision(self, draft: _Draft) -> Provision | None:
        citation = _citation(draft.id)
        parts = cut_statements(draft.content, partial(_cite, citation))
        if not parts and not draft.numbered and not draft.marks:
            return None
        return Provision(
            id=draft.id,
            citation=citation,
            heading=draft.heading or _first_heading(draft.content),
            parts=parts,
            division=draft.division,
            repealed=not parts,
            prospective=draft.scope.prospective,
            amendments=unique(draft.marks),
        )


def _first_heading(content: Content) -> str:
    first = content[0] if content else None
    return first.words if isinstance(first, Text) and first.role is Role.HEADING else ""


def _has_words(content: Content) -> bool:
    return any(isinstance(piece, Text) or _has_words(piece.content) for piece in content)


def _citation(identifier: str) -> str:
    """schedule-2-paragraph-3 is Schedule 2, paragraph 3."""
    steps = [
        f"{kind if kind in _LOWER_CASE else kind.capitalize()} {number}".strip()
        for kind, number in _STEP.findall(
            _CROSSHEADING.sub("", identifier).replace("Article", "article")
        )
    ]
    return ", ".join(steps) or identifier.capitalize()


def _cite(provision: str, path: Path) -> str:
    return provision + brackets(path)
