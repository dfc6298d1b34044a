"""Compare two versions of an act: provisions first, then statements, then words."""

from collections import Counter
from functools import cached_property, partial

from regwatch.law.changes import Change, Comparison, Kind, ProvisionChange
from regwatch.law.comparison.attribution import Attribution, distinct
from regwatch.law.comparison.definitions import Usage
from regwatch.law.comparison.describe import describe
from regwatch.law.comparison.differences import Difference, differences, reads_the_same
from regwatch.law.comparison.moves import Moves
from regwatch.law.comparison.parts import key
from regwatch.law.comparison.provisions import Pair, identical, pair_provisions, relocated
from regwatch.law.comparison.statements import Pairing
from regwatch.law.document import Document, Marks, Provision

type Place = tuple[str, int]  # a provision's id, and an index into its parts


def compare(old: Document, new: Document) -> Comparison:
    """The provisions that differ. Raises `DifferentActs` unless both are versions of one act."""
    pairs = pair_provisions(old, new)
    elsewhere = relocated(old, pairs)
    kinds = [(pair, kind) for pair in pairs if (kind := _kind(*pair, elsewhere))]
    details = _Details(old, new, kinds)
    attribution = Attribution(old, new)
    provisions = []
    for position, ((before, after), kind) in enumerate(kinds):
        provision = after or before
        assert provision is not None
        marks = attribution.of_provision(before, after)
        provisions.append(
            ProvisionChange(
                id=provision.id,
                kind=kind,
                citation=provision.citation,
                heading=provision.heading,
                describe=partial(details.changes, position, marks),
                old_id=before.id if before and kind is Kind.MOVED else "",
                amendments=distinct(marks),
            )
        )
    return Comparison(tuple(provisions), repealed=new.repealed and not old.repealed)


def follow(old: Document, new: Document) -> dict[Place, Place]:
    """Where each part that survives now stands, however it was reworded or renumbered.

    A split sentence goes to its closest piece, and merged sentences all go to the one.
    """
    places: dict[Place, Place] = {}
    differing = []
    for before, after in pair_provisions(old, new):
        if before and after and identical(before, after):
            places |= {(before.id, n): (after.id, n) for n in range(len(before.parts))}
        else:
            differing.append((before, after))
    for pairing in _align(old, new, differing):
        for part in pairing.old_parts:
            if other := part.partner:
                places[part.provision.id, part.index] = other.provision.id, other.index
    return places


class _Details:
    """The statements of the changed provisions, aligned when the first of them is asked for."""

    def __init__(self, old: Document, new: Document, kinds: list[tuple[Pair, Kind]]) -> None:
        self.old, self.new, self.kinds = old, new, kinds

    @cached_property
    def _found(self) -> list[list[Difference]]:
        pairings = _align(self.old, self.new, [pair for pair, _ in self.kinds])
        return [
            list(differences(pairing, moved=kind is Kind.MOVED))
            for pairing, (_, kind) in zip(pairings, self.kinds, strict=True)
        ]

    @cached_property
    def _usage(self) -> Usage:
        found = (difference for differing in self._found for difference in differing)
        return Usage(self.new, [d.new for d in found if d.new and d.kind is not Kind.MOVED])

    def changes(self, position: int, marks: Marks) -> tuple[Change, ...]:
        return describe(self._found[position], marks, self._usage)


def _align(old: Document, new: Document, pairs: list[Pair]) -> list[Pairing]:
    """Link statements, the surest links first: the same words elsewhere beat like words here."""
    pairings = [Pairing(*pair) for pair in pairs]
    moves = Moves(old, new, pairings)
    for pairing in pairings:
        pairing.pair_same()
    moves.pair_same()
    for pairing in pairings:
        pairing.pair_reworded()
    moves.pair_reworded()
    return pairings


def _kind(old: Provision | None, new: Provision | None, elsewhere: set[str]) -> Kind | None:
    """How a provision changed, if it did."""
    if not (old and new):
        return Kind.ADDED if new else Kind.REMOVED
    if old.id != new.id:
        return Kind.MOVED
    return _edit(old, new) or (Kind.MOVED if new.id in elsewhere else None)


def _edit(old: Provision, new: Provision) -> Kind | None:
    """Only a close call needs its statements paired."""
    if identical(old, new) or reads_the_same(old, new):
        return None
    if _reworded(old, new):
        return Kind.MODIFIED
    pairing = Pairing(old, new)
    pairing.pair_same()
    kinds = {difference.kind for difference in differences(pairing)}
    return Kind.COMMENCED if kinds == {Kind.COMMENCED} else Kind.MODIFIED if kinds else None


def _reworded(old: Provision, new: Provision) -> bool:
    if len(old.parts) != len(new.parts):
        return True
    before, after = (Counter(part.printed for part in p.parts) for p in (old, new))
    gone, come = (sorted(map(key, rest.elements())) for rest in (before - after, after - before))
    return gone != come
