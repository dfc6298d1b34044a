"""A statement in its place, and its link to the same statement in the other version."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from regwatch.law.comparison.similarity import Gist, gist
from regwatch.law.comparison.symbols import spelling
from regwatch.law.document import STANDS_ALONE, Provision, Role, Statement, is_annexed
from regwatch.law.text import normalise

JOINT = re.compile(r"(?:[;,.]|(?:[;,. ]|(?<=\W))(?:and/or|and|or|nor|but)[,;:]?)$")
LABEL = re.compile(r"(?i:part|title|chapter|section|article|table|appendix) [\w.-]{1,8}")
FRAME = 2000  # the end of a lead-in that is enough to know it by
MOST_HEADINGS = 8


@dataclass(eq=False)
class Part:
    statement: Statement
    provision: Provision
    index: int
    lead_ins: tuple[Part, ...]  # of the lists it stands in, outermost first
    headings: tuple[Part, ...]  # that it stands under in an annex or schedule, outermost first
    partner: Part | None = None
    pieces: tuple[Part, ...] = ()  # of a split or merged sentence, itself included

    @property
    def in_list(self) -> bool:
        return bool(self.lead_ins) or bool(self.statement.joint)

    @cached_property
    def key(self) -> str:
        return key(self.statement.printed)

    @cached_property
    def gist(self) -> Gist:
        return gist(self.statement.words)

    @property
    def whole(self) -> Statement:
        """The statement, joined with its other pieces if it was split or is to be merged."""
        if not self.pieces:
            return self.statement
        statements = [piece.statement for piece in self.pieces]
        return replace(
            statements[0],
            words=" ".join([*(s.printed for s in statements[:-1]), statements[-1].words]),
            joint=statements[-1].joint,
            role=next((s.role for s in statements if s.role in STANDS_ALONE), statements[0].role),
            conjunction="",
            defines=tuple(dict.fromkeys(term for s in statements for term in s.defines)),
            amendments=tuple(dict.fromkeys(mark for s in statements for mark in s.amendments)),
        )


def parts_of(provision: Provision) -> list[Part]:
    parts = []
    lists: dict[str, tuple[Part, ...]] = {}
    last: tuple[Part, ...] = ()
    headings: tuple[Part, ...] = ()
    for index, statement in enumerate(provision.parts):
        # An item's later sentences have no lead-in, yet the last of them carries its joint.
        lead_ins = lists.get(statement.lead_in[-FRAME:], last if statement.joint else ())
        headings = _still_above(headings, statement, index)
        is_heading = statement.role is Role.HEADING
        parts.append(Part(statement, provision, index, lead_ins, () if is_heading else headings))
        if is_heading and is_annexed(provision.id):
            headings = (*headings[-MOST_HEADINGS:], parts[-1])
        last = lead_ins or last
        if statement.role is Role.LEAD_IN:
            lists[statement.with_lead_in[-FRAME:]] = (*lead_ins, parts[-1])
    return parts


def _still_above(headings: tuple[Part, ...], statement: Statement, index: int) -> tuple[Part, ...]:
    """A heading reaches to the end of its point, or to the next heading that is level with it."""
    if not headings:
        return ()
    path = statement.path
    is_heading = statement.role is Role.HEADING

    def runs_on(heading: Part) -> bool:
        """Headings that follow each other are one, of which "Part B" is only the number."""
        return headings[-1].index == index - 1 and not LABEL.fullmatch(heading.statement.words)

    return tuple(
        heading
        for heading in headings
        if path[: len(heading.statement.path)] == heading.statement.path
        and not (is_heading and heading.statement.path == path and not runs_on(heading))
    )


def key(printed: str) -> str:
    """Words without their typography, and without the "; and" that belongs to their list."""
    plain = normalise(printed)
    joint = JOINT.search(plain, max(0, len(plain) - 8))
    return (plain[: joint.start()] if joint else plain) + spelling(printed)


def link(old: Part, new: Part) -> None:
    old.partner, new.partner = new, old


def unlinked(parts: Iterable[Part]) -> list[Part]:
    return [part for part in parts if part.partner is None]


def backbone(old: Sequence[Part], new: Provision | None) -> list[tuple[int, int]]:
    """The most links that keep their order, as pairs of indexes. Any other part has moved."""
    links = [
        (part.index, part.partner.index)
        for part in old
        if part.partner and part.partner.provision is new and part.partner.partner is part
    ]
    return in_order(links)


def in_order(links: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The longest run of pairs whose second numbers rise."""
    ends: list[int] = []
    lengths = []
    for _, index in links:
        length = bisect_left(ends, index)
        ends[length : length + 1] = [index]
        lengths.append(length)
    chain: list[tuple[int, int]] = []
    for pair, length in zip(reversed(links), reversed(lengths), strict=True):
        if length == len(ends) - len(chain) - 1:
            chain.append(pair)
    return chain[::-1]
