"""Compare two versions of an act: provisions first, then statements, then words."""

from functools import partial

from regwatch.law.changes import Comparison, Kind, ProvisionChange
from regwatch.law.comparison.attribution import Attribution, carried, distinct
from regwatch.law.comparison.definitions import Usage
from regwatch.law.comparison.describe import describe
from regwatch.law.comparison.differences import Difference, differences
from regwatch.law.comparison.moves import Moves
from regwatch.law.comparison.provisions import Pair, identical, pair_provisions
from regwatch.law.comparison.statements import Pairing
from regwatch.law.document import Document

Place = tuple[str, int]  # a provision's id, and an index into its parts


def compare(old: Document, new: Document) -> Comparison:
    """The provisions that differ. Raises `DifferentActs` unless both are versions of one act."""
    pairings = _align(old, new, pair_provisions(old, new))
    found = [(pairing, list(differences(pairing))) for pairing in pairings]
    usage = Usage(
        new, touched=[d.new for _, ds in found for d in ds if d.new and d.kind is not Kind.MOVED]
    )
    attribution = Attribution(old, new)
    provisions = []
    for pairing, differing in found:
        kind = _kind(pairing, differing)
        provision = pairing.new or pairing.old
        if provision and (differing or kind is Kind.MOVED):
            marks = attribution.of_provision(pairing.old, pairing.new)
            # An instrument that applies in stages brings new words under a mark already there.
            marks = marks or distinct(mark for d in differing for mark in carried(d))
            provisions.append(
                ProvisionChange(
                    id=provision.id,
                    kind=kind,
                    citation=provision.citation,
                    heading=provision.heading,
                    describe=partial(describe, differing, marks, usage),
                    old_id=pairing.old.id if pairing.old and kind is Kind.MOVED else "",
                    amendments=distinct(marks),
                )
            )
    return Comparison(tuple(provisions), repealed=new.repealed and not old.repealed)


def follow(old: Document, new: Document) -> dict[Place, Place]:
    """Where each part that survives now stands, however it was reworded or renumbered.

    A split sentence goes to its closest piece, and merged sentences all go to the one.
    """
    pairs = pair_provisions(old, new)
    places = {
        (before.id, index): (before.id, index)
        for before, after in pairs
        if before and identical(before, after)
        for index in range(len(before.parts))
    }
    for pairing in _align(old, new, pairs):
        for part in pairing.old_parts:
            if part.partner:
                places[part.provision.id, part.index] = (
                    part.partner.provision.id,
                    part.partner.index,
                )
    return places


def _align(old: Document, new: Document, pairs: list[Pair]) -> list[Pairing]:
    """Link statements, the surest links first: the same words elsewhere beat like words here."""
    pairings = [Pairing(*pair) for pair in pairs if not identical(*pair)]
    moves = Moves(old, new, pairings)
    for pairing in pairings:
        pairing.pair_same()
    moves.pair_same()
    for pairing in pairings:
        pairing.pair_reworded()
    moves.pair_reworded()
    return pairings


def _kind(pairing: Pairing, found: list[Difference]) -> Kind:
    if pairing.old is None:
        return Kind.ADDED
    if pairing.new is None:
        return Kind.REMOVED
    if pairing.old.id != pairing.new.id:
        return Kind.MOVED
    if all(difference.kind is Kind.COMMENCED for difference in found):
        return Kind.COMMENCED
    return Kind.MODIFIED
