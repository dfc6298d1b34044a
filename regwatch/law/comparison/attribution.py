"""Who made a change. The publishers' marks are cumulative, so it is those that are new."""

from collections.abc import Iterable
from functools import cached_property

from regwatch.law.document import Amendment, Document, Provision, Statement

Marks = tuple[Amendment, ...]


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

    def of_provision(self, old: Provision | None, new: Provision | None) -> Marks:
        if self.new.repealed and self.new.repealed_by:
            return (Amendment(self.new.repealed_by, commenced=self.new.applies_from),)
        known = old.amendments if old else ()
        if marked := new or (old and self._stubs.get(old.id)):
            if marks := fresh(marked.amendments, known):
                return marks
        if new or not old:
            return ()
        deletions = fresh(self.new.amendments, self.old.amendments)
        own = tuple(mark for mark in deletions if mark.provision == old.id)
        # Where several instruments left nameless deletions, naming any of them would be a guess.
        instruments = {mark.instrument for mark in deletions}
        return own or (tuple(map(Amendment, instruments)) if len(instruments) == 1 else ())


def of_statement(old: Statement | None, new: Statement | None, unplaced: Marks) -> Marks:
    """`unplaced` are the provision's new marks that no surviving statement carries."""
    own = fresh(new.amendments, old.amendments if old else ()) if new else ()
    return distinct(own or unplaced)
