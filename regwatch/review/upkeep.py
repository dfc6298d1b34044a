"""Bringing a register into line with today's text, the active model and the corrections."""

from itertools import pairwise

from regwatch.accounts.models import User
from regwatch.analysis.reading import is_duty, side
from regwatch.audit.models import Entry
from regwatch.audit.trail import Topic, entry, record
from regwatch.labels.predictions import corrected_labels, stored_predictions
from regwatch.labels.registry import active_model
from regwatch.law.comparison import follow
from regwatch.law.comparison.words import same
from regwatch.review.editing import stamp
from regwatch.review.models import Duty, Register
from regwatch.review.texts import Place, Stored, Text, applying

Standing = Duty.Standing
_KEPT = (
    "position",
    "provision",
    "part",
    "citation",
    "statement_id",
    "label",
    "standing",
    "revision",
)


class Upkeep:
    """Worked out ahead of the short transaction that saves it. The act must have a text."""

    def __init__(self, register: Register) -> None:
        self._register, self._model = register, active_model()
        self._version = applying().filter(act=register.act_id).reverse()[0]
        self._provisions = list(self._version.placements.values_list("provision", flat=True))
        self._new = self._old = Text(self._provisions)
        self._moves = {place: place for place in self._new.parts}
        self._opening = register.snapshot_id is None
        self._amended = register.provisions != self._provisions
        if self._amended:
            self._old = Text(register.provisions)
            self._moves = follow(self._old.document, self._new.document) if self._old.parts else {}
        self._positions = {place: position for position, place in enumerate(self._new.parts)}
        keys = [part.fingerprint for part in self._new.parts.values()]
        predictions, corrections = stored_predictions(self._model.pk, keys), corrected_labels(keys)
        self._sides = {
            place: side(part.value, predictions[key], corrections.get(key, ""))
            for (place, part), key in zip(self._new.parts.items(), keys, strict=True)
        }

    def save(self) -> None:
        register = self._register
        register.version_name, register.snapshot_id = self._version.name, self._version.text_from_id
        register.provisions, register.model = self._provisions, self._model
        register.save()

        duties = list(register.duties.select_for_update().order_by("pk"))
        before = [_kept(duty) for duty in duties]
        in_order = sorted(duties, key=lambda duty: (duty.position, duty.number))
        taken: dict[Place, Duty] = {}
        # Where sentences merge, the entry that people have worked on is the one that goes on.
        for duty in sorted(duties, key=lambda duty: not duty.adopted):
            if duty.part is not None:
                self._follow(duty, (duty.provision, duty.part), taken)
        self._add(duties, taken)
        # One that has gone stays after the entry that it used to follow.
        for earlier, duty in pairwise(in_order):
            if duty.part is None:
                duty.position = earlier.position
        for duty, kept in zip(duties, before, strict=True):
            if _kept(duty)[1:] != kept[1:]:
                duty.save()
        shifted = [d for d, kept in zip(duties, before, strict=True) if d.position != kept[0]]
        Duty.objects.bulk_update(shifted, ["position"], batch_size=500)

    def _follow(self, duty: Duty, was: Place, taken: dict[Place, Duty]) -> None:
        place, live = self._moves.get(was), duty.standing in Duty.LIVE
        if place is None or place in taken:
            duty.part, duty.standing = None, Standing.REMOVED
            fate = f"Merged into {taken[place].reference}" if place else "Removed"
            if live:
                self._note(duty, fate, reopen=duty.adopted)
            return
        taken[place] = duty
        old, new, cited = self._old.parts[was], self._new.parts[place], duty.citation
        reworded = _reworded(old, new)
        if reworded and not (duty.status == Duty.State.REOPENED and duty.previous_id):
            duty.previous_id = duty.statement_id
        self._place(duty, place)
        # A new model does not overrule the people who took these same words to be a duty.
        overruled = reworded or self._sides[place].corrected
        if live and duty.adopted and not overruled and not self._is_duty(place):
            duty.standing = _standing(new)
        else:
            self._label(duty, place)

        if not live and duty.standing not in Duty.LIVE:
            return
        if reworded:
            self._note(duty, "Text changed", reopen=True)
        elif old.value.prospective and not new.value.prospective:
            self._note(duty, "Came into force", reopen=True)
        elif live != (duty.standing in Duty.LIVE):
            _record(duty, f"Now labelled {duty.label}: {Standing(duty.standing).label.lower()}.")
        elif cited != duty.citation:
            _record(duty, f"Renumbered from {cited}.")

    def _add(self, duties: list[Duty], taken: dict[Place, Duty]) -> None:
        gone = {(d.provision, d.statement_id): d for d in duties if d.part is None}
        number, added = max((duty.number for duty in duties), default=0), []
        for place, part in self._new.parts.items():
            if place in taken or not self._is_duty(place):
                continue
            # Words that a publisher dropped and then restored get their entry back.
            duty = gone.pop((place[0], part.statement_id), None)
            if duty is None:
                number += 1
                duty = Duty(register=self._register, number=number)
                added.append(duty)
            self._place(duty, place)
            self._label(duty, place)
            if duty.pk:
                self._note(duty, "Restored", reopen=True)
        Duty.objects.bulk_create(added)
        if self._opening:
            record(
                Topic.REGISTER,
                f"Opened the register with {len(added)} entries.",
                act=self._register.act.identifier,
                version=self._version.name,
                model=self._model.name,
            )
        for duty in () if self._opening else added:
            self._note(duty, "Added" if self._amended else "Found to be a duty", reopen=False)
            duty.save(update_fields=["reason"])

    def _is_duty(self, place: Place) -> bool:
        return self._new.parts[place].counts and is_duty(self._sides[place])

    def _place(self, duty: Duty, place: Place) -> None:
        part = self._new.parts[place]
        (duty.provision, duty.part), duty.position = place, self._positions[place]
        duty.citation, duty.statement_id = part.value.citation, part.statement_id

    def _label(self, duty: Duty, place: Place) -> None:
        duty.label = self._sides[place].label
        part = self._new.parts[place]
        duty.standing = _standing(part) if self._is_duty(place) else Standing.NOT_A_DUTY

    def _note(self, duty: Duty, happening: str, *, reopen: bool) -> None:
        duty.reason = f"{happening} in version {self._version.name}."
        if reopen:
            duty.status = Duty.State.REOPENED
            # So that someone still looking at the old words cannot mark the new ones reviewed.
            stamp(duty, ["status"], None)
        _record(duty, f"{duty.reason}{' Reopened.' if reopen else ''}")


def _record(duty: Duty, summary: str) -> None:
    duty_entry(duty, summary).save()


def duty_entry(duty: Duty, summary: str, by: User | None = None) -> Entry:
    register = duty.register
    return entry(
        Topic.REGISTER,
        f"{duty.reference}: {summary}",
        by=by,
        act=register.act.identifier,
        version=register.version_name,
        citation=duty.citation,
        text=duty.statement.text,
        model=str(register.model),
        subject=f"duty:{duty.pk}",
    )


def _standing(part: Stored) -> str:
    return Standing.PROSPECTIVE if part.value.prospective else Standing.IN_FORCE


def _kept(duty: Duty) -> list[object]:
    return [getattr(duty, name) for name in _KEPT]


def _reworded(old: Stored, new: Stored) -> bool:
    """Typography is no change, nor is the "; and" that an item gains when its list grows."""
    if old == new:
        return False
    before, after = (f"{s.lead_in} {s.words} {s.closing}" for s in (old.value, new.value))
    # An "and" that becomes an "or", or a new extent; but not one that only one side states.
    stated = [(old.conjunctions, new.conjunctions), (old.value.extent, new.value.extent)]
    return not same(before, after) or any(a and b and a != b for a, b in stated)
