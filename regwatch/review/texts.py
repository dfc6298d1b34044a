"""Today's text of an act, read back from what is stored."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils import timezone

from regwatch.acts.models import Part, Provision, Version
from regwatch.acts.models.texts import statement_at
from regwatch.batches import batches
from regwatch.law import document as law

type Place = tuple[str, int]  # a provision's id, and an index into its parts


def applying() -> QuerySet[Version]:
    """Versions with text whose date has come. An act's last one is today's."""
    started = Q(applies_from=None) | Q(applies_from__lte=timezone.now().date())
    return Version.objects.filter(started, text_from__isnull=False)


@dataclass(frozen=True, slots=True)
class Stored:
    value: law.Statement
    statement_id: int
    fingerprint: str
    counts: bool  # it can be a duty
    conjunctions: frozenset[str]  # the "and" or "or" of the list that it is in


class Text:
    """Built from rows and not from the snapshot, so a better reader cannot shift its places."""

    def __init__(self, provision_ids: list[int]) -> None:
        rows: dict[int, Provision] = {}
        held: dict[int, list[Stored]] = defaultdict(list)
        for ids in batches(provision_ids):
            rows |= Provision.objects.in_bulk(ids)
            for provision, text, place, statement_id, key, counts in Part.objects.filter(
                provision__in=ids
            ).values_list(
                "provision",
                "statement__text",
                "place",
                "statement",
                "statement__fingerprint",
                "counts",
            ):
                value = statement_at(text, place)
                joined_by = frozenset(_conjunction(value, held[provision]).split())
                held[provision].append(Stored(value, statement_id, key, counts, joined_by))
        self.parts: dict[Place, Stored] = {
            (rows[pk].key, index): part
            for pk in provision_ids
            for index, part in enumerate(held[pk])
        }
        provisions = tuple(
            law.Provision(
                id=row.key,
                citation=row.citation,
                heading=row.heading,
                parts=tuple(part.value for part in held[row.pk]),
                division=row.division,
                repealed=row.repealed,
                prospective=row.prospective,
            )
            for row in map(rows.__getitem__, provision_ids)
        )
        self.document = law.Document(law.Format.FORMEX, "", "", "", provisions)


def _conjunction(item: law.Statement, before: list[Stored]) -> str:
    lead_ins = (p.value for p in reversed(before) if p.value.role is law.Role.LEAD_IN)
    above = (lead_in for lead_in in lead_ins if item.lead_in.endswith(lead_in.words))
    return next((lead_in.conjunction for lead_in in above), "") if item.lead_in else ""
