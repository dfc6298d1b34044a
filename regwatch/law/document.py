"""The one model that every format is read into."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from regwatch.law.text import fingerprint


class UnreadableDocument(ValueError):
    """The bytes hold no act that can be read. The message names the cause."""


class NoText(UnreadableDocument):
    """The publisher knows the act, but offers it only as a PDF."""


class Format(StrEnum):
    """In order of preference for a comparison."""

    FORMEX = "formex"
    CLML = "clml"
    HTML = "html"


class Role(StrEnum):
    SENTENCE = "sentence"
    ITEM = "item"
    ROW = "row"
    LEAD_IN = "lead-in"
    CLOSING = "closing"
    HEADING = "heading"


STANDS_ALONE = frozenset({Role.SENTENCE, Role.ITEM, Role.ROW})
CELL_BREAK = " | "


def is_annexed(provision_id: str) -> bool:
    return provision_id.startswith(("annex", "schedule"))


@dataclass(frozen=True, slots=True)
class Amendment:
    """The publisher's own note of who changed some words."""

    instrument: str  # a CELEX number, or a UK identifier such as ukpga/2025/18
    location: str = ""  # the amending provision
    commenced: date | None = None
    mark: str = ""  # tells apart two amendments by one instrument; the same in later versions
    action: str = ""  # "inserted", "replaced", "deleted", "repealed", "renumbered"; or empty
    provision: str = ""  # in Document.amendments: the id of the provision that it deleted


type Marks = tuple[Amendment, ...]


@dataclass(frozen=True, slots=True)
class Statement:
    """A sentence, list item or table row, or the words that frame a list."""

    words: str  # its own words, as the publisher spells them, without its number or joint
    citation: str  # "Article 2(1)(3)(g)"
    role: Role = Role.SENTENCE
    lead_in: str = ""
    closing: str = ""
    number: str = ""  # what is printed before it: "1.", "(g)"
    path: tuple[str, ...] = ()  # the numbers above and of it, within the provision: ("1", "3", "g")
    conjunction: str = ""  # on a lead-in: the "and" or "or" that joins its items
    quoted: bool = False  # text for another act, so no duty of this one
    prospective: bool = False  # not yet in force
    extent: str = ""  # "E+W"; empty where the source gives none
    defines: tuple[str, ...] = ()  # the terms that it defines
    amendments: tuple[Amendment, ...] = ()  # cumulative, as the publishers' marks are
    joint: str = ""  # what ties an item to the next: ";", "; or". It belongs to the list
    # A row's columns: "x" a value begins, "-" it goes on, "^" one from above, "." none.
    columns: str = ""
    # The tags of the EU list items that hold it. A flat page has none, yet has the same text.
    indent: tuple[str, ...] = field(default=(), compare=False)

    @property
    def printed(self) -> str:
        """Its own words, with the punctuation and conjunction that follow them."""
        return self.words + self.joint

    @property
    def text(self) -> str:
        """What a lawyer reads, and the classifier too: the words with their lead-in and closing."""
        return " ".join(filter(None, (self.lead_in, self.printed, self.closing)))

    @property
    def with_lead_in(self) -> str:
        """For a lead-in: all that leads into its items."""
        return f"{self.lead_in} {self.words}".lstrip()

    @property
    def first_cell(self) -> str:
        """What a table row is known by."""
        return self.words.partition(CELL_BREAK)[0]

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.text)


@dataclass(frozen=True, slots=True)
class Provision:
    id: str  # "article-3", "section-17A"
    citation: str  # "Article 3", "section 17A"
    heading: str  # for display; the provision's own heading is also its first part
    parts: tuple[Statement, ...]  # in reading order, with lead-ins, closings and inner headings
    division: str = ""  # the part or chapter it stands in, for finding one's way
    repealed: bool = False  # only its place is left
    prospective: bool = False
    amendments: tuple[Amendment, ...] = ()  # every mark in it, those on deleted text too

    @property
    def statements(self) -> tuple[Statement, ...]:
        return tuple(part for part in self.parts if part.role in STANDS_ALONE)

    @property
    def text(self) -> str:
        return "\n".join(f"{part.number} {part.printed}".strip() for part in self.parts)


@dataclass(frozen=True, slots=True)
class Document:
    format: Format
    act: str  # "32015L0849", "ukpga/2018/12"; empty if the file does not say
    version: str  # "32015L0849", "02015L0849-20241230", "enacted", "2022-12-05"; or empty
    title: str
    provisions: tuple[Provision, ...]
    applies_from: date | None = None  # the date of a consolidated or revised version
    published: date | None = None
    repealed: bool = False
    repealed_by: str = ""
    corrigendum: bool = False
    partial: bool = False  # a fragment, never a version of the whole act
    fragment: str = ""  # the id of what a UK fragment holds: "section-43-1"
    language: str = "en"  # "cy" for the Welsh text of a bilingual item
    amendments: tuple[Amendment, ...] = ()  # marks that belong to no surviving provision
