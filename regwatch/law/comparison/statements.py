"""Pair the statements of two versions of one provision."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from rapidfuzz.distance import Indel

from regwatch.law.comparison.parts import Part, backbone, link, parts_of, unlinked
from regwatch.law.comparison.similarity import candidates, gist, likeness, overlap, shared
from regwatch.law.document import Provision, Role

type Key = Callable[[Part], Hashable]
type Gap = tuple[list[Part], list[Part]]

# Surest first. The first needs no tokens, and settles most of any provision.
KEYS: tuple[Key, ...] = (
    lambda part: (part.statement.words, part.statement.lead_in, part.statement.path),
    lambda part: (part.key, part.statement.lead_in),
    lambda part: (part.key, part.statement.path),
    lambda part: part.key,
)
ALIKE = 0.55  # the score at which two statements are one, reworded
SHORT = 5  # words of substance: too few for their likeness to say much
MOST_PIECES = 30


@dataclass(eq=False)
class Pairing:
    """A provision before and after. Either side may be missing."""

    old: Provision | None
    new: Provision | None

    def __post_init__(self) -> None:
        self.old_parts = parts_of(self.old) if self.old else []
        self.new_parts = parts_of(self.new) if self.new else []

    @property
    def settled(self) -> bool:
        return all(p.partner for p in self.old_parts) or all(p.partner for p in self.new_parts)

    def pair_same(self) -> None:
        """Link the statements whose words are the same, wherever in the provision they stand."""
        for key in KEYS:
            if self.settled:
                return
            _link_unique(unlinked(self.old_parts), unlinked(self.new_parts), key)
            if not {*map(key, unlinked(self.old_parts))}.isdisjoint(
                map(key, unlinked(self.new_parts))
            ):
                for old, new in self._gaps():
                    _link_in_order(old, new, key)
        waiting = defaultdict(list)
        for part in reversed(unlinked(self.new_parts)):
            waiting[part.key].append(part)
        for part in unlinked(self.old_parts):
            if twins := waiting.get(part.key):
                link(part, twins.pop())

    def pair_reworded(self) -> None:
        """Link what is left by likeness and place, the likeliest first."""
        if not self.settled:
            self._pair_by_score()
            self._pair_lead_ins()
        for parts in (self.old_parts, self.new_parts):
            for part in parts:
                if part.partner and not part.pieces and not part.partner.pieces:
                    _gather_pieces(part, part.partner, parts)

    def _gaps(self) -> list[Gap]:
        """The unlinked parts that lie between the same two links."""
        if self.settled:
            return []
        anchors = backbone(self.old_parts, self.new)
        gaps: defaultdict[int, Gap] = defaultdict(lambda: ([], []))
        for side, parts in enumerate((self.old_parts, self.new_parts)):
            indexes = [anchor[side] for anchor in anchors]
            for part in unlinked(parts):
                gaps[bisect_left(indexes, part.index)][side].append(part)
        return [gap for gap in gaps.values() if all(gap)]

    def _pair_by_score(self) -> None:
        old, new = unlinked(self.old_parts), unlinked(self.new_parts)
        gaps = self._gaps()
        gap_of = {part: gap for gap in gaps for side in gap for part in side}
        by_path = {part.statement.path: part for part in new}
        pairs = dict.fromkeys(
            [
                *(
                    (old[i], new[j])
                    for i, j in candidates([p.gist for p in old], [p.gist for p in new])
                ),
                *((p, by_path[p.statement.path]) for p in old if p.statement.path in by_path),
                *(pair for gap in gaps for pair in zip(*gap, strict=False)),
            ]
        )
        scored = []
        for before, after in pairs:
            gap = gap_of.get(before)
            score = _score(before, after, gap if gap is gap_of.get(after) else None)
            if score >= ALIKE:
                scored.append((score, before, after))
        for _, before, after in sorted(scored, key=lambda entry: -entry[0]):
            if not (before.partner or after.partner):
                link(before, after)

    def _pair_lead_ins(self) -> None:
        """However a lead-in is rewritten, it is the one that leads the same items."""
        for part in reversed(self.old_parts):
            other = part.partner
            if other and other.provision is self.new and part.lead_ins and other.lead_ins:
                before, after = part.lead_ins[-1], other.lead_ins[-1]
                if not (before.partner or after.partner):
                    link(before, after)


def _link_unique(old: list[Part], new: list[Part], key: Key) -> None:
    old_keys, new_keys = [key(part) for part in old], [key(part) for part in new]
    old_counts, new_counts = Counter(old_keys), Counter(new_keys)
    holders = dict(zip(new_keys, new, strict=True))
    for part, value in zip(old, old_keys, strict=True):
        if old_counts[value] == new_counts[value] == 1:
            link(part, holders[value])


def _link_in_order(old: list[Part], new: list[Part], key: Key) -> None:
    # Only parts that can match are aligned, so a rewritten provision costs nothing here.
    common = {key(part) for part in old} & {key(part) for part in new}
    numbers = {value: number for number, value in enumerate(common)}
    old, new = ([part for part in parts if key(part) in numbers] for parts in (old, new))
    before, after = ([numbers[key(part)] for part in parts] for parts in (old, new))
    for start, other, size in Indel.opcodes(before, after).as_matching_blocks():
        for offset in range(size):
            link(old[start + offset], new[other + offset])


def _score(old: Part, new: Part, gap: Gap | None) -> float:
    """Likeness of words, raised by each sign that the two hold the same place."""
    before, after = old.statement, new.statement
    if (before.role is Role.HEADING) != (after.role is Role.HEADING):
        return 0
    shorter, longer = sorted((len(old.gist), len(new.gist)))
    common = overlap(old.gist, new.gist)
    score = 2 * common / (shorter + longer) if longer else 1.0
    if common >= 2:
        # A statement that only gained or lost words is still itself.
        score = max(score, (0.7 if common >= SHORT else 0.45) * (common / shorter) ** 2)
    same_place = before.path == after.path
    if before.defines and after.defines:
        return score + (0.5 if before.defines[0].lower() == after.defines[0].lower() else -0.1)
    if before.role is Role.ROW:
        # The rows of a table resemble each other and their places shift: the first cell names one.
        names = [gist(part.statement.first_cell) for part in (old, new)]
        return 0.6 * score + 0.4 * likeness(*names) + 0.05 * bool(gap)
    if gap and same_place and len(gap[0]) == len(gap[1]) == 1:
        score += 0.55 if longer <= SHORT and after.role is not Role.SENTENCE else 0.35
    else:
        score += 0.17 * same_place + 0.08 * bool(gap)
    if longer <= SHORT and not same_place and before.lead_in != after.lead_in:
        score -= 0.4 * (1 - likeness(gist(before.lead_in), gist(after.lead_in)))
    return score


def _gather_pieces(part: Part, other: Part, parts: list[Part]) -> None:
    """Join to a part each unlinked neighbour that holds more of its partner's words."""
    first = last = part.index
    while last - first < MOST_PIECES:
        for index in (last + 1, first - 1):
            if 0 <= index < len(parts) and _is_piece(parts[index], parts[first : last + 1], other):
                parts[index].partner = other
                first, last = min(first, index), max(last, index)
                break
        else:
            break
    if first < last:
        for piece in (pieces := tuple(parts[first : last + 1])):
            piece.pieces = pieces


def _is_piece(part: Part, pieces: list[Part], whole: Part) -> bool:
    if part.partner or part.statement.role in (Role.HEADING, Role.ROW):
        return False
    if part.statement.words == whole.statement.words or pieces[0].key == whole.key:
        return False
    so_far = [word for piece in pieces for word in piece.gist]
    joined = so_far + part.gist if part.index > pieces[0].index else part.gist + so_far
    gained = shared(joined, whole.gist) - shared(so_far, whole.gist)
    # The second half of a split sentence repeats the subject, which is no new matter.
    fresh = sum(word not in so_far for word in part.gist)
    return (
        gained >= min(2, len(part.gist))
        and gained >= 0.65 * fresh
        and gained >= 0.4 * len(part.gist)
    )
