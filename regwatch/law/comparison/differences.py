"""Which linked statements differ, and of what kind the difference is."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from regwatch.law.changes import Kind, Signal
from regwatch.law.comparison.parts import Part, backbone
from regwatch.law.comparison.setting import set_alike, setting_signals
from regwatch.law.comparison.statements import Pairing
from regwatch.law.comparison.words import same
from regwatch.law.document import Provision, Role, Statement


@dataclass(frozen=True, slots=True)
class Difference:
    """A change before its redline, signals and attribution are worked out."""

    kind: Kind
    old: Statement | None
    new: Statement | None
    signals: tuple[Signal, ...] = ()  # those that the statement's own words cannot show
    moved_to: str = ""


def differences(pairing: Pairing, moved: bool = False) -> Iterator[Difference]:
    """In reading order, with what was removed where it stood."""
    in_order = dict(backbone(pairing.old_parts, pairing.new))
    reshaped = _reshaped_lists(pairing, in_order)
    gone: defaultdict[int, list[Difference]] = defaultdict(list)
    after = -1
    for part in pairing.old_parts:
        after = in_order.get(part.index, after)
        if part.partner is None:
            gone[after].append(Difference(Kind.REMOVED, part.statement, None))
        elif part.partner.provision is not pairing.new and part.partner.partner is part:
            target = part.partner.provision.id
            gone[after].append(Difference(Kind.MOVED, part.whole, part.partner.whole, (), target))
    yield from gone[-1]
    for part in pairing.new_parts:
        old = part.partner
        if old is None:
            yield Difference(Kind.ADDED, None, part.statement)
        elif old.partner is part:
            stayed = not moved and old.provision is pairing.old and old.index in in_order
            if difference := _between(old, part, stayed, _list_of(part) in reshaped):
                yield difference
        yield from gone.get(part.index, ())


def reads_the_same(old: Provision, new: Provision) -> bool:
    """Formats nest and cut one text differently, and that is no change in it."""
    before, after = old.text, new.text
    return (
        before.lower().count("t") == after.lower().count("t")  # spares most the slow test below
        and len({part.prospective for part in old.parts + new.parts}) == 1
        and len({part.extent for part in old.parts + new.parts} - {""}) <= 1
        and same(before, after)
        and set_alike(old, new)
    )


def _list_of(part: Part) -> Part | None:
    """The lead-in of the outermost list that a part stands in, or leads."""
    if part.lead_ins:
        return part.lead_ins[0]
    return part if part.statement.role is Role.LEAD_IN else None


def _reshaped_lists(pairing: Pairing, in_order: dict[int, int]) -> set[Part | None]:
    """The new lists that gained, lost or reordered items, and so had to move their "; and"."""
    steady = set(in_order.values())
    reshaped = {_list_of(p) for p in pairing.new_parts if p.in_list and p.index not in steady}
    for part in pairing.old_parts:
        if part.in_list and part.index not in in_order:
            reshaped.add(lead_in.partner if (lead_in := _list_of(part)) else None)
    return reshaped


def _between(old: Part, new: Part, stayed: bool, reshaped: bool) -> Difference | None:
    before, after = old.whole, new.whole
    signals = tuple(setting_signals(old, new, stayed))
    reworded = bool(old.pieces or new.pieces) or not same(before.printed, after.printed)
    if reshaped or before.path != after.path:
        reworded = reworded and not _only_rejoined(old, new)
        was, now = _conjunction(before), _conjunction(after)
        if was and now and was != now:
            signals += (Signal("conjunction", was, now),)
    commenced = before.prospective and not after.prospective
    if reworded or any(signal.name != "commencement" for signal in signals):
        kind = Kind.MODIFIED
    elif signals:
        kind = Kind.COMMENCED if commenced else Kind.MODIFIED
    elif not stayed or before.path != after.path:
        kind = Kind.MOVED
    else:
        return None
    if old.pieces or new.pieces:
        signals += (Signal("split" if new.pieces else "merged", "", ""),)
    return Difference(kind, before, after, signals)


def _conjunction(lead_in: Statement) -> str:
    """One more item joined by the same word leaves it as it was."""
    return " ".join(word for word, _ in groupby(lead_in.conjunction.split()))


def _only_rejoined(old: Part, new: Part) -> bool:
    """Whether all that differs is a joint for which the list's lead-in answers."""
    if old.pieces or new.pieces or old.key != new.key or not (old.in_list or new.in_list):
        return False
    # A lead-in cannot say which joint changed in a list that has both "and" and "or".
    mixed = any(" " in lead_in.statement.conjunction for lead_in in new.lead_ins)
    was, now = (part.statement.joint.strip(";,.: ") for part in (old, new))
    if mixed and was and now and was != now:
        return False
    # Nor that its only "or" came or went, unless that went with the list's last item.
    came = now == "or" and _unjoined(old)
    went = was == "or" and _unjoined(new) and new.statement.joint not in (".", "")
    return was == now or not (came or went)


def _unjoined(item: Part) -> bool:
    return bool(item.lead_ins) and not any(p.statement.conjunction for p in item.lead_ins)
