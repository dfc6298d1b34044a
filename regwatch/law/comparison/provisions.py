"""Pair the provisions of two documents: by number, unless their words say otherwise."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter

from regwatch.law.changes import DifferentActs
from regwatch.law.comparison.parts import in_order
from regwatch.law.comparison.similarity import Gist, candidates, gist, likeness
from regwatch.law.comparison.words import same
from regwatch.law.document import Document, Provision

type Pair = tuple[Provision | None, Provision | None]

RENUMBERED = 0.7  # the likeness at which provisions with different numbers are one
SAME_NUMBER = 0.1  # what keeping its number is worth, against a better likeness elsewhere
SAME_TITLE = 0.6  # the likeness of one act's titles, which an amendment may reword
SAMPLE = 2000  # characters that are enough to recognise a provision

_content = attrgetter("words", "joint", "path", "prospective", "extent", "columns", "indent")


def identical(old: Provision | None, new: Provision | None) -> bool:
    """A quick test, letter for letter. Provisions that fail it may still not differ."""
    return (
        old is not None
        and new is not None
        and old.id == new.id
        and list(map(_content, old.parts)) == list(map(_content, new.parts))
    )


def pair_provisions(old: Document, new: Document) -> list[Pair]:
    """Every live provision, in the new reading order; a removed one stays where it stood."""
    _check_same_act(old, new)
    before, after = _live(old, new), _live(new, old)
    origins = _origins(before, after, stubs=_new_stubs(old, new))
    successors = {origin: successor for successor, origin in origins.items()}
    removed_after: dict[str | None, list[Pair]] = {}
    anchor = None
    for provision in before.values():
        if provision.id in successors:
            anchor = successors[provision.id]
        else:
            removed_after.setdefault(anchor, []).append((provision, None))
    pairs = removed_after.get(None, [])
    for provision in after.values():
        pairs.append(
            (before[origins[provision.id]] if provision.id in origins else None, provision)
        )
        pairs += removed_after.get(provision.id, [])
    return pairs


def relocated(old: Document, pairs: list[Pair]) -> set[str]:
    """The new ids of the provisions that changed places with others, or with a heading."""
    places = {provision.id: place for place, provision in enumerate(old.provisions)}
    kept = [(before, after) for before, after in pairs if before and after]
    steady = dict(in_order([(n, places[before.id]) for n, (before, _) in enumerate(kept)]))
    movers = [after for n, (_, after) in enumerate(kept) if n not in steady]
    # A chapter's heading that moves takes in, or leaves behind, the provisions that it passes.
    shifted = {mover.division for mover in movers if mover.citation == mover.division}
    return {mover.id for mover in movers} | {
        after.id
        for before, after in kept
        if before.division != after.division and shifted & {before.division, after.division}
    }


def _same_act(old: Document, new: Document) -> bool:
    if not (old.act and new.act):
        titled = old.title and new.title
        return not titled or likeness(gist(old.title), gist(new.title)) >= SAME_TITLE
    # An EU original is known by the number in its title, which may not be its CELEX number.
    original = old.version == old.act or new.version == new.act
    return old.act == new.act or (original and same(old.title, new.title))


def _check_same_act(old: Document, new: Document) -> None:
    if not _same_act(old, new):
        names = (document.act or f'"{document.title[:100]}"' for document in (old, new))
        raise DifferentActs(f"These are two different acts: {' and '.join(names)}.")
    if old.language != new.language:
        raise DifferentActs(f"These texts are in two languages: {old.language} and {new.language}.")
    if old.corrigendum != new.corrigendum:
        raise DifferentActs("One document is a corrigendum, which is not a version of the act.")
    ids = {provision.id for provision in old.provisions}
    if (old.partial or new.partial) and not any(p.id in ids for p in new.provisions):
        raise DifferentActs("One document is only an extract, and the two share no provision.")


def _live(document: Document, other: Document) -> dict[str, Provision]:
    """What an extract leaves out has not been removed from the act, so it is not compared."""
    if document.repealed:
        return {}
    extract = None
    if document.partial != other.partial:
        # An extract has only those headings of a part that stand above its own text.
        provisions = (document if document.partial else other).provisions
        extract = {p.id for p in provisions if p.statements or p.repealed}
    return {
        provision.id: _narrowed(provision, max(document.fragment, other.fragment, key=len))
        for provision in document.provisions
        if not provision.repealed and (extract is None or provision.id in extract)
    }


def _narrowed(provision: Provision, fragment: str) -> Provision:
    """Of section 43, only subsection (1) if that is all one of the documents holds."""
    if not fragment.startswith(f"{provision.id}-"):
        return provision
    path = tuple(fragment.removeprefix(f"{provision.id}-").split("-"))
    parts = tuple(part for part in provision.parts if part.path[: len(path)] == path)
    return replace(provision, parts=parts) if parts else provision


def _new_stubs(old: Document, new: Document) -> set[str]:
    """A stub is the publisher's word that a provision was repealed, and not renumbered."""
    known = {p.amendments for p in old.provisions if p.repealed and p.amendments}
    return {p.id for p in new.provisions if p.repealed and p.amendments not in known}


def _origins(
    old: dict[str, Provision], new: dict[str, Provision], stubs: set[str]
) -> dict[str, str]:
    """For the id of each new provision that had a predecessor, the id of that."""
    headings = Counter(provision.heading for provision in new.values())
    origins = {
        id: id
        for id, provision in new.items()
        if id in old
        and (
            (provision.heading == old[id].heading != "" and headings[provision.heading] == 1)
            or identical(old[id], provision)
        )
    }
    before = [p for p in old.values() if p.id not in origins and p.id not in stubs]
    after = [p for p in new.values() if p.id not in origins]
    taken = set(origins)
    for _, origin, successor in sorted(_likely(before, after), key=lambda entry: -entry[0]):
        if origin not in taken and successor not in origins:
            origins[successor] = origin
            taken.add(origin)
    return origins | {id: id for id in new if id in old and id not in taken and id not in origins}


def _likely(old: list[Provision], new: list[Provision]) -> Iterator[tuple[float, str, str]]:
    if not (old and new):
        return
    before, after = [_gist(p) for p in old], [_gist(p) for p in new]
    by_id = {provision.id: j for j, provision in enumerate(new)}
    same_ids = [(i, by_id[p.id]) for i, p in enumerate(old) if p.id in by_id]
    for i, j in dict.fromkeys([*same_ids, *candidates(before, after)]):
        score = likeness(before[i], after[j])
        # The very same words under a new number beat a near twin that took the old one.
        score += (score == 1) + SAME_NUMBER * (old[i].id == new[j].id)
        score += 0.15 * (old[i].heading == new[j].heading != "")
        if score >= RENUMBERED:
            yield score, old[i].id, new[j].id


def _gist(provision: Provision) -> Gist:
    return gist(" ".join(part.words for part in provision.parts)[:SAMPLE])
