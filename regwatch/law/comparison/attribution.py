"""Who made a change. The publishers' marks are cumulative, so it is those that are new."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from regwatch.law.comparison.differences import Difference
from regwatch.law.document import Amendment, Document, Marks, Provision


def fresh(new: Iterable[Amendment], old: Iterable[Amendment]) -> Marks:
    known = {(mark.instrument, mark.mark) for mark in old}
    return tuple(dict.fromkeys(m for m in new if (m.instrument, m.mark) not in known))


def distinct(marks: Iterable[Amendment]) -> Marks:
    """One for each amending provision: many marks may stand for one amendment."""
    return tuple({(m.instrument, m.location, m.commenced): m for m in marks}.values())


class Attribution:
    def __init__(self, old: Document, new: Document) -> None:
        self.old, self.new = old, new

    @cached_property
    def _stubs(self) -> dict[str, Provision]:
        return {provision.id: provision for provision in self.new.provisions if provision.repealed}

    @cached_property
    def _earlier(self) -> set[Amendment]:
        return {mark for provision in self.old.provisions for mark in provision.amendments}

    def of_provision(self, old: Provision | None, new: Provision | None) -> Marks:
        if self.new.repealed and self.new.repealed_by:
            return (Amendment(self.new.repealed_by, commenced=self.new.applies_from),)
        if new and not old:
            # Put into a title that was itself inserted, it carries that earlier mark as well.
            marks = fresh(new.amendments, ())
            return tuple(mark for mark in marks if mark not in self._earlier) or marks
        known = old.amendments if old else ()
        marked = new or (old and self._stubs.get(old.id))
        if marked and (marks := fresh(marked.amendments, known)):
            return marks
        if new or not old:
            return _in_stages(old, new) if old and new else ()
        deletions = fresh(self.new.amendments, self.old.amendments)
        own = tuple(mark for mark in deletions if mark.provision == old.id)
        # Where several instruments left nameless deletions, naming any of them would be a guess.
        suspects = _vague(tuple(mark for mark in deletions if not mark.provision))
        return own or (suspects if len(suspects) == 1 else ())


def _in_stages(old: Provision, new: Provision) -> Marks:
    """An instrument that applies in stages brings new words under a mark that was there."""
    kept = {part.words for part in old.parts}
    before, after = (
        [mark for part in provision.parts if part.words not in others for mark in part.amendments]
        for provision, others in ((old, {part.words for part in new.parts}), (new, kept))
    )
    return fresh(after, before)


def _carried(difference: Difference) -> Marks:
    """The marks that a statement has gained."""
    old, new = difference.old, difference.new
    return fresh(new.amendments, old.amendments if old else ()) if new else ()


def _newest(marks: Marks, newest: set[Amendment]) -> Marks:
    """New words may stand inside an old amendment, and so carry its mark as well."""
    return tuple(mark for mark in marks if mark in newest) or marks


def of_changes(differences: Sequence[Difference], marks: Marks) -> list[Marks]:
    """The maker of each difference in a provision whose new marks are `marks`."""
    newest = set(marks)
    own = [_newest(_carried(difference), newest) for difference in differences]
    by_path = {d.new.path: made for d, made in zip(differences, own, strict=True) if d.new and made}
    # Deleted words leave their mark on the provision, and on no statement.
    unplaced = fresh(marks, (mark for made in own for mark in made))
    anyone = _vague(unplaced or marks)
    return [
        distinct(made or (d.old and by_path.get(d.old.path)) or anyone)
        for d, made in zip(differences, own, strict=True)
    ]


def _vague(marks: Marks) -> Marks:
    """Marks of which any might be the one: only what those of an instrument agree on is kept."""
    by_instrument: defaultdict[str, list[Amendment]] = defaultdict(list)
    for mark in distinct(marks):
        by_instrument[mark.instrument].append(mark)
    return tuple(map(_agreed, by_instrument.values()))


def _agreed(marks: list[Amendment]) -> Amendment:
    dates = {mark.commenced for mark in marks}
    if len(marks) == 1:
        return marks[0]
    return Amendment(marks[0].instrument, commenced=dates.pop() if len(dates) == 1 else None)
