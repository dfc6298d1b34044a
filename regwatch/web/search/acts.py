"""Finding stored acts, and provisions of them, as people cite them."""

import re
from contextlib import suppress

from django.db.models import Q, QuerySet

from regwatch.acts.models import Act, Placement
from regwatch.law.identifiers import InvalidIdentifier, parse
from regwatch.sources.names import known_as, with_words

MOST_WORDS = 30

_KINDS = {
    "article": "art(?:icle)?",
    "section": "s(?:ec(?:t(?:ion)?)?)?|§",
    "regulation": "reg(?:ulation)?",
    "rule": "r(?:ule)?",
    "schedule": "sch(?:ed(?:ule)?)?",
    "paragraph": "para(?:graph)?",
    "annex": "annex",
}
_NAMED = "|".join(f"(?P<{kind}>{spellings})" for kind, spellings in _KINDS.items())
# A number before a slash is an act's, as in "Regulation 2016/679".
_CITED = re.compile(
    rf"(?<![\w'’])(?:{_NAMED})\.? ?(?P<number>(?<=[ .§])[a-z]{{0,2}}\d+[a-z]{{0,3}}|\d+[a-z]{{0,3}}"
    r"|(?<= )[ivxl]+[a-z]?)\b(?! ?/)(?: ?\(\w{1,5}\))*",
    re.IGNORECASE,
)
_JOINING = re.compile(r"^(?:[\s,]|(?:of|to|in|the)\b)+|[\s,]+$", re.IGNORECASE)


def acts_named(name: str) -> QuerySet[Act]:
    """By identifier, number or common name, or else by the words of its title."""
    words = name.replace("\0", " ").split()[:MOST_WORDS]
    with suppress(InvalidIdentifier):
        return Act.objects.filter(identifier=parse(name))
    if known := known_as(name):
        return Act.objects.filter(identifier=known.act)
    titled = Q(*(Q(title__icontains=word) | Q(identifier__icontains=word) for word in words))
    return Act.objects.filter(titled | Q(identifier__in=[found.act for found in with_words(name)]))


def citation(query: str) -> tuple[str, str]:
    """The id of the provision cited, if one is, and the words left to name the act.

    >>> citation("Art. 33(1) of the GDPR"), citation("paragraph 3 of Schedule 2 to the DPA 2018")
    (('article-33', 'GDPR'), ('schedule-2-paragraph-3', 'DPA 2018'))
    """
    numbers = {
        kind: found["number"].lower()
        for found in _CITED.finditer(query)
        for kind in _KINDS
        if found[kind]
    }
    # Only a schedule's paragraphs are provisions of their own.
    kinds = ["schedule", "paragraph"] if "schedule" in numbers else list(numbers)
    if "schedule" not in numbers and "paragraph" in kinds:
        kinds.remove("paragraph")
    key = "-".join(f"{kind}-{numbers[kind]}" for kind in kinds if kind in numbers)
    return key, _JOINING.sub("", _CITED.sub(" ", query))


def cited(key: str, acts: QuerySet[Act]) -> list[Placement]:
    """Wherever these acts hold the provision."""
    # A schedule is cited whole, but its text may all be in its paragraphs.
    for each in (key, f"{key}-paragraph-1"):
        placed = Placement.objects.filter(provision__act__in=acts, provision__key__iexact=each)
        if found := list(placed.select_related("version__act", "provision")):
            return found
    return []
