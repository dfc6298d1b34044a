"""What a statement owes to where it stands: the same words may come to mean something else."""

import re
from collections.abc import Iterator

from regwatch.law.changes import Signal
from regwatch.law.comparison.parts import LABEL, Part, key
from regwatch.law.comparison.words import same
from regwatch.law.document import Provision, Role, Statement

_VALUE = re.compile(r"x-*|\^+")


def setting_signals(old: Part, new: Part, stayed: bool) -> Iterator[Signal]:
    """The changes that a statement's own words cannot show."""
    before, after = old.whole, new.whole
    if before.prospective != after.prospective:
        states = ("in force", "not yet in force")
        yield Signal("commencement", states[before.prospective], states[after.prospective])
    # An original text gives no extents, which is not a change of extent.
    if before.extent and after.extent and before.extent != after.extent:
        yield Signal("extent", before.extent, after.extent)
    if _changed_list(old, new) and not same(before.lead_in, after.lead_in):
        yield Signal("lead-in", before.lead_in, after.lead_in)
    yield from _closing(old, new)
    yield from _heading(old, new, stayed)
    if _changed_columns(before, after) and same(before.words, after.words):
        yield Signal("column", _filled(before), _filled(after))


def set_alike(old: Provision, new: Provision) -> bool:
    """For two that have the same words: whether closing words and cells stand where they stood."""
    rows = ([part for part in provision.parts if part.columns] for provision in (old, new))
    if any(map(_changed_columns, *rows, strict=False)):
        return False
    closings = {key(part.printed) for part in old.parts + new.parts if part.role is Role.CLOSING}
    if not closings:
        return True
    before, after = (
        [n for n, part in enumerate(provision.parts) if n and key(part.printed) in closings]
        for provision in (old, new)
    )
    return len(before) == len(after) and all(
        _step(old, i) == _step(new, j) and not _reindented(old, i, new, j)
        for i, j in zip(before, after, strict=True)
    )


def _step(provision: Provision, index: int) -> int:
    """How many levels a part stands out from the one before it."""
    return len(provision.parts[index - 1].path) - len(provision.parts[index].path)


def _changed_columns(old: Statement, new: Statement) -> bool:
    """Converters redraw a table's grid and stretch its captions, which changes nothing."""
    if old.columns == new.columns or len(old.columns) != len(new.columns):
        return False
    return not all(re.fullmatch(r"x[-.]*", row.columns) for row in (old, new))


def _filled(row: Statement) -> str:
    return ", ".join(
        "–".join(map(str, dict.fromkeys((value.start() + 1, value.end()))))
        + (" from above" if "^" in value[0] else "")
        for value in _VALUE.finditer(row.columns)
    )


def _changed_list(old: Part, new: Part) -> bool:
    """Whether an item now stands in another list. A reworded lead-in is reported on its own."""
    if old.pieces or new.pieces or not (old.lead_ins or new.lead_ins):
        return False
    return not any(
        part.lead_ins and part.lead_ins[-1].partner in (*other.lead_ins, other)
        for part, other in ((old, new), (new, old))
    ) and not any(lead_in.partner and lead_in.pieces for lead_in in (*old.lead_ins, *new.lead_ins))


def _closing(old: Part, new: Part) -> Iterator[Signal]:
    """Words that closed a whole list and now end its last item or an inner list, or the reverse."""
    if not (old.lead_ins and new.lead_ins):
        return
    was, now = (
        " ".join(
            p.statement.words for p in part.pieces or [part] if p.statement.role is Role.CLOSING
        )
        for part in (old, new)
    )
    # One format may read the same line in the same place as an item, and another as closing words.
    shifted = _step(old.provision, old.index) != _step(new.provision, new.index)
    if bool(was) != bool(now) and (old.pieces or new.pieces or shifted):
        yield Signal("closing", was, now, "added" if now else "removed")
    elif was and (step := _reindented(old.provision, old.index, new.provision, new.index)):
        yield Signal("closing", *(("", now, "added") if step > 0 else (was, "", "removed")))
    elif was and len(old.statement.path) != len(new.statement.path):
        closed = old.lead_ins[-1].partner
        if closed and closed is not new.lead_ins[-1]:
            yield Signal("closing", was, now)


def _reindented(old: Provision, i: int, new: Provision, j: int) -> int:
    """1 if the markup took a paragraph out of the item before it, and -1 if it put it in."""
    was, now = old.parts[i - 1].indent, new.parts[j - 1].indent
    # The converters disagree on this, so only markup of one kind is compared.
    if not was or was[-1:] != now[-1:]:
        return 0
    return (len(new.parts[j].indent) < len(now)) - (len(old.parts[i].indent) < len(was))


def _heading(old: Part, new: Part, stayed: bool) -> Iterator[Signal]:
    """In an annex the heading is the rule: it says whether a line is banned or allowed."""
    left, joined = _not_above(old, new), _not_above(new, old)
    if not (left and joined) or old.gist != new.gist:
        return
    if _overlooked(joined, left, old) or _overlooked(left, joined, new):
        return
    # A heading that was only put in, taken out or reworded is reported once, on its own.
    standing = [any(heading.partner for heading in headings) for headings in (left, joined)]
    numbered = left[-1].statement.path and joined[-1].statement.path
    if all(standing) or (any(standing) and (numbered or not stayed)):
        was, now = (" / ".join(h.statement.words for h in side) for side in (left, joined))
        yield Signal("heading", was, now)


def _not_above(part: Part, other: Part) -> list[Part]:
    """The headings of a part that do not stand above it in the other version."""
    # The cheap test first, as this is asked for every row of a table, and nearly all pass it.
    left = [h for h in part.headings if not any(_one(h, own) for own in other.headings)]
    return [h for h in left if not any(_one_title(h, own) for own in other.headings)]


def _one(heading: Part, other: Part) -> bool:
    return heading.key == other.key or heading.partner is other or other.partner is heading


def _one_title(heading: Part, other: Part) -> bool:
    """One version may print a heading's number on a line of its own."""
    shorter, longer = sorted((heading.statement.words, other.statement.words), key=len)
    return same(LABEL.sub("", longer, count=1).lstrip(" .:—–-"), shorter)


def _overlooked(headings: list[Part], own: list[Part], part: Part) -> bool:
    """Whether they stand between a part and its own, in markup that does not show their rank."""
    return any(
        twin and twin.provision is part.provision and own[0].index < twin.index < part.index
        for twin in (heading.partner for heading in headings)
    )
