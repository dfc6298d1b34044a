"""A statement in its place, and its link to the same statement in the other version."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from regwatch.law.comparison.similarity import Gist, gist
from regwatch.law.document import STANDS_ALONE, Provision, Role, Statement
from regwatch.law.text import normalise

JOINT = re.compile(r"(?:[;,.]|(?:[;,. ]|(?<=\W))(?:and/or|and|or|nor|but)[,;:]?)$")
FRAME = 2000  # the end of a lead-in that is enough to know it by


@dataclass(eq=False)
class Part:
    statement: Statement
    provision: Provision
    index: int
    lead_ins: tuple["Part", ...]  # of the lists it stands in, outermost first
    partner: "Part | None" = None
    pieces: tuple["Part", ...] = ()  # of a split or merged sentence, itself included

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
    for index, statement in enumerate(provision.parts):
        # An item's later sentences have no lead-in, yet the last of them carries its joint.
        lead_ins = lists.get(statement.lead_in[-FRAME:], last if statement.joint else ())
        parts.append(Part(statement, provision, index, lead_ins))
        last = lead_ins or last
        if statement.role is Role.LEAD_IN:
            frame = f"{statement.lead_in} {statement.words}".lstrip()
            lists[frame[-FRAME:]] = (*lead_ins, parts[-1])
    return parts


def key(printed: str) -> str:
    """Words without their typography, and without the "; and" that belongs to their list."""
    plain = normalise(printed)
    joint = JOINT.search(plain, max(0, len(plain) - 8))
    return plain[: joint.start()] if joint else plain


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
