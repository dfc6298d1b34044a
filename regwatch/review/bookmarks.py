"""How far each person has reviewed an act."""

from django.db import transaction

from regwatch.accounts.models import User
from regwatch.acts.models import Act, Snapshot
from regwatch.audit.trail import Topic, record
from regwatch.review.models import LastReview


@transaction.atomic
def mark_reviewed(snapshot: Snapshot, by: User) -> None:
    version = snapshot.version
    assert version
    LastReview.objects.update_or_create(user=by, act=version.act, defaults={"snapshot": snapshot})
    summary = "Reviewed the act up to this version."
    record(Topic.REVIEW, summary, by=by, act=version.act.identifier, version=version.name)


def last_review(user: User, act: Act) -> LastReview | None:
    reviews = LastReview.objects.select_related("snapshot__version").defer("snapshot__compressed")
    return reviews.filter(user=user, act=act).first()
