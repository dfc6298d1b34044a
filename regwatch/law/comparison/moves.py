"""Find the statements that went from one provision to another.

Acts repeat their formulas ("... shall inform the Commission thereof"), and calling a new duty a
move would hide it. So a move needs words that stand only once in each version, or a
fellow traveller that has such words.
"""

from collections import Counter
from collections.abc import Callable, Sequence

from regwatch.law.comparison.parts import Part, link, unlinked
from regwatch.law.comparison.similarity import candidates, gist, likeness
from regwatch.law.comparison.statements import Pairing
from regwatch.law.document import Document, Role

OPENING = 48  # characters that a formula shares with its repetitions
ALONE = 0.85  # the likeness asked of a reworded statement that moves by itself
IN_COMPANY = 0.65
# Not rows: one that goes from a list of what is banned to a list of what is allowed is news.
MOVERS = (Role.SENTENCE, Role.ITEM)


class Moves:
    def __init__(self, old: Document, new: Document, pairings: Sequence[Pairing]) -> None:
        self.documents = old, new
        self.old = [part for pairing in pairings for part in pairing.old_parts]
        self.new = [part for pairing in pairings for part in pairing.new_parts]
        self.counterparts = {id(pairing.old): pairing.new for pairing in pairings}

    def pair_same(self) -> None:
        old, new = self._distinctive(lambda words: words)
        holders = {part.key: part for part in new}
        for part in old:
            if (other := holders.get(part.key)) and self._could_move(part, other, 3):
                link(part, other)

    def pair_reworded(self) -> None:
        old, new = self._distinctive(lambda words: words[:OPENING])
        self._link_best(old, new, ALONE, lambda part, other: self._could_move(part, other, 8))
        routes = {
            (part.provision.id, part.partner.provision.id)
            for part in self.old
            if part.partner and self._apart(part, part.partner)
        }
        sources, targets = ({route[end] for route in routes} for end in (0, 1))
        self._link_best(
            [part for part in unlinked(self.old) if part.provision.id in sources],
            [part for part in unlinked(self.new) if part.provision.id in targets],
            IN_COMPANY,
            lambda part, other: (
                (part.provision.id, other.provision.id) in routes
                and _in_context(part, other) >= IN_COMPANY
            ),
        )

    def _distinctive(self, mark: Callable[[str], str]) -> tuple[list[Part], list[Part]]:
        old, new = unlinked(self.old), unlinked(self.new)
        if not (old and new):
            return [], []

        def rare(parts: list[Part], document: Document) -> list[Part]:
            counts = Counter(mark(s.words) for p in document.provisions for s in p.parts)
            return [
                part
                for part in parts
                if counts[mark(part.statement.words)] == 1 and part.statement.role in MOVERS
            ]

        return rare(old, self.documents[0]), rare(new, self.documents[1])

    def _apart(self, old: Part, new: Part) -> bool:
        return self.counterparts[id(old.provision)] is not new.provision

    def _could_move(self, old: Part, new: Part, least_words: int) -> bool:
        return (
            not new.partner
            and self._apart(old, new)
            and len(old.gist) >= least_words
            and _in_context(old, new) >= ALONE
        )

    @staticmethod
    def _link_best(
        old: list[Part], new: list[Part], least: float, allowed: Callable[[Part, Part], bool]
    ) -> None:
        pairs = candidates([part.gist for part in old], [part.gist for part in new])
        scored = [(likeness(old[i].gist, new[j].gist), i, j) for i, j in pairs]
        for _, i, j in sorted((-score, i, j) for score, i, j in scored if score >= least):
            if not (old[i].partner or new[j].partner) and allowed(old[i], new[j]):
                link(old[i], new[j])


def _in_context(old: Part, new: Part) -> float:
    """The likeness of two statements with their lead-ins: an item means nothing without."""
    if old.statement.quoted != new.statement.quoted or old.statement.role is Role.ROW:
        return 0
    return likeness(gist(old.statement.text), gist(new.statement.text))
