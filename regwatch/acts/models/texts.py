"""The text of each version, derived from its snapshots and shared between versions."""

from dataclasses import fields
from typing import Any

from django.db import models

from regwatch.acts.models.acts import Act, Version
from regwatch.law import document as law

type Place = dict[str, Any]

# The words are the stored statement's; amendment marks and layout serve only to find changes.
_ELSEWHERE = {"words", "lead_in", "closing", "amendments", "columns", "indent"}
_PLACE_DEFAULTS = {f.name: f.default for f in fields(law.Statement) if f.name not in _ELSEWHERE}


def place_of(statement: law.Statement) -> Place:
    """What a statement owes to where it stands: its citation, its role, which words are its own."""
    place = {
        name: value
        for name, default in _PLACE_DEFAULTS.items()
        if (value := getattr(statement, name)) != default
    }
    place["cut"] = [len(statement.lead_in), len(statement.closing)]
    return place


def statement_at(text: str, place: Place) -> law.Statement:
    """The inverse of `place_of`."""
    values: Place = {name: tuple(v) if isinstance(v, list) else v for name, v in place.items()}
    lead_in, closing = values.pop("cut")
    values["role"] = law.Role(values.get("role", law.Role.SENTENCE))
    end = len(text) - closing
    words = text[lead_in:end].strip(" ").removesuffix(values.get("joint", ""))
    return law.Statement(lead_in=text[:lead_in], words=words, closing=text[end:], **values)


class Statement(models.Model):
    """One wording, stored once however many versions hold it."""

    digest = models.CharField(max_length=24, unique=True)  # of the exact text
    fingerprint = models.CharField(max_length=24, db_index=True)  # of the text less its typography
    text = models.TextField()


class Provision(models.Model):
    """One state of a provision, shared by every version in which it is unchanged."""

    act = models.ForeignKey(Act, models.CASCADE, related_name="provisions", db_index=False)
    digest = models.CharField(max_length=24)
    key = models.TextField()  # "article-3"
    citation = models.TextField()
    heading = models.TextField(blank=True)
    division = models.TextField(blank=True)
    repealed = models.BooleanField(default=False)
    prospective = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["act", "digest"], name="one_provision")]


class Part(models.Model):
    """A statement in a provision."""

    provision = models.ForeignKey(Provision, models.CASCADE, related_name="parts")
    position = models.PositiveIntegerField()
    statement = models.ForeignKey(Statement, models.PROTECT, related_name="parts")
    place = models.JSONField()
    counts = models.BooleanField()  # it stands alone and is not quoted, so it can be a duty

    class Meta:
        ordering = ["position"]

    @property
    def value(self) -> law.Statement:
        return statement_at(self.statement.text, self.place)


class Placement(models.Model):
    """A provision in a version."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="placements")
    position = models.PositiveIntegerField()
    provision = models.ForeignKey(Provision, models.CASCADE, related_name="placements")

    class Meta:
        ordering = ["position"]
