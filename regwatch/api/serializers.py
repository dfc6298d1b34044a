"""The shapes of the API's answers. A change has the fields that `regwatch diff --json` prints."""

from typing import Any

from rest_framework import serializers as s

from regwatch.acts.models import Act, Version
from regwatch.law.identifiers import credit
from regwatch.reports.models import Report
from regwatch.review.models import Duty, Triage

type Values = dict[str, Any]


class VersionSerializer(s.ModelSerializer[Version]):
    class Meta:
        model = Version
        fields = ["name", "state", "applies_from", "published", "noticed", "repealed"]


class ActSerializer(s.ModelSerializer[Act]):
    checked = s.DateTimeField(allow_null=True, help_text="The last good check.")
    problem = s.CharField(help_text="Why checks are failing; empty if they are not.")
    credit = s.SerializerMethodField(help_text="To be shown wherever the act's text is.")

    class Meta:
        model = Act
        fields = ["id", "identifier", "source", "title", "watched", "checked", "problem", "credit"]

    def get_credit(self, act: Act) -> str:
        return credit(act.identifier)


class ActDetailSerializer(ActSerializer):
    versions = VersionSerializer(many=True)

    class Meta(ActSerializer.Meta):
        fields = [*ActSerializer.Meta.fields, "versions"]


class ReportSerializer(s.ModelSerializer[Report]):
    act = s.CharField(source="act.identifier")
    old_version = s.CharField(source="old_name")
    new_version = s.CharField(source="new_name")
    applies_from = s.DateField(source="new_version.applies_from", allow_null=True)
    model = s.CharField(source="model.name")
    summary = s.DictField(
        child=s.DictField(child=s.IntegerField()),
        help_text="For each label, the number of statements added, altered and removed.",
    )

    class Meta:
        model = Report
        fields = [
            *("id", "act", "kind", "state", "old_version", "new_version", "applies_from"),
            *("created", "repealed", "model", "summary", "change_count", "minor_count"),
        ]


class SideSerializer(s.Serializer[Values]):
    text = s.CharField()
    label = s.CharField(help_text="A reviewer's correction, or else the model's.")  # type: ignore[assignment]
    probabilities = s.DictField(child=s.FloatField(), help_text="Always the model's own.")
    uncertain = s.BooleanField()
    citation = s.CharField()
    role = s.CharField()
    quoted = s.BooleanField(help_text="It is text for another act.")
    prospective = s.BooleanField(help_text="It is not yet in force.")
    extent = s.CharField(allow_null=True)


class SignalSerializer(s.Serializer[Values]):
    name = s.CharField()
    old = s.CharField()
    new = s.CharField()
    direction = s.CharField()


class SpanSerializer(s.Serializer[Values]):
    edit = s.CharField(help_text="keep, delete or insert")
    old = s.CharField()
    new = s.CharField()


class AmendmentSerializer(s.Serializer[Values]):
    instrument = s.CharField()
    location = s.CharField(allow_null=True)
    commenced = s.DateField(allow_null=True)


class AffectedSerializer(s.Serializer[Values]):
    citation = s.CharField()
    text = s.CharField()
    label = s.CharField()  # type: ignore[assignment]


class TriageSerializer(s.ModelSerializer[Triage]):
    owner = s.EmailField(source="owner.email", allow_null=True)

    class Meta:
        model = Triage
        fields = ["status", "owner", "due"]


class ChangeSerializer(s.Serializer[Values]):
    id = s.IntegerField()
    report = s.IntegerField()
    act = s.CharField()
    provision = s.CharField(help_text="Such as article-3.")
    citation = s.CharField()
    kind = s.CharField(help_text="added, removed, modified, moved or commenced")
    label = s.CharField(help_text="The one that leads.")  # type: ignore[assignment]
    group = s.CharField(help_text="Its place in the reading order, such as new-duty.")
    minor = s.BooleanField(help_text="Only punctuation changed.")
    shift = s.FloatField(help_text="How much probability moved, from 0 to 1.")
    moved_to = s.CharField(allow_null=True)
    signals = s.ListField(child=s.CharField())
    signal_details = SignalSerializer(many=True)
    amended_by = s.ListField(child=s.CharField())
    amendments = AmendmentSerializer(many=True)
    old = SideSerializer(allow_null=True)
    new = SideSerializer(allow_null=True)
    redline = SpanSerializer(many=True)
    affected = AffectedSerializer(many=True, help_text="Untouched duties that use a changed term.")
    triage = TriageSerializer()


class DutySerializer(s.ModelSerializer[Duty]):
    id = s.CharField(source="reference", help_text="Unique in its act, and never changed.")
    act = s.CharField(source="register.act.identifier")
    version = s.CharField(source="register.version_name", help_text="The text that it reflects.")
    text = s.CharField(source="statement.text")
    owner = s.EmailField(source="owner.email", allow_null=True)

    class Meta:
        model = Duty
        fields = [
            *("id", "act", "version", "provision", "citation", "text", "label"),
            *("standing", "status", "reason", "owner", "control"),
        ]
