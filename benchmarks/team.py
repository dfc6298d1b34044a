"""A year's use by a team, put into a home that `benchmarks.scale` has filled.

Events, deliveries and triage go through the product's code. Emails and the rest of the audit trail
are filler, since only their number matters to the pages that list them.
"""

import random
from datetime import timedelta

from django.db import connection, transaction
from django.utils import timezone

from regwatch.accounts.links import add_person
from regwatch.accounts.models import User
from regwatch.acts.models import Act, Event, Version
from regwatch.alerts.announce import announce
from regwatch.alerts.models import Delivery, Email, Preferences
from regwatch.alerts.subscriptions import subscribe_all
from regwatch.audit.models import Entry
from regwatch.audit.trail import Topic, entry
from regwatch.reports.models import Change, Report
from regwatch.review.triage import decide
from regwatch.review.worklist import Worklist

PEOPLE, SUBSCRIPTIONS, TRIAGED, TRAIL = 20, 200, 5_000, 100_000
NEWS = 0.1  # the share of reports that were this year's


def team():
    """Reviewers, whose pages are the heaviest. The first is an admin, and hears of every act."""
    if not User.objects.exists():
        _work_for_a_year(random.Random(0))
        # PostgreSQL's autovacuum would have done this long since.
        if connection.vendor == "postgresql":
            connection.cursor().execute("VACUUM ANALYZE")
    # No worker runs beside the pages, and the checks are not to look overdue.
    later = timezone.now() + timedelta(days=365)
    Act.objects.filter(check_due__lt=timezone.now()).update(check_due=later, sweep_due=later)
    return list(User.objects.order_by("pk"))


@transaction.atomic
def _work_for_a_year(chance):
    Act.objects.update(watched=True, listed=timezone.now(), checked=timezone.now())
    acts = list(Act.objects.order_by("pk"))
    people = [
        add_person(f"person{n}@example.com", f"Person {n}", "reviewer" if n else "admin")
        for n in range(PEOPLE)
    ]
    Preferences.objects.create(user=people[0])
    for user in people[1:]:
        subscribe_all(user, chance.sample(acts, min(SUBSCRIPTIONS, len(acts))))
    reports = list(Report.objects.current().select_related("new_version").order_by("pk"))
    for report in chance.sample(reports, int(NEWS * len(reports))):
        _announce(report)
    for delivery in Delivery.objects.select_related("event__act").defer("changes"):
        act = delivery.event.act
        delivery.email = Email.objects.create(
            user_id=delivery.user_id,
            kind=Email.Kind.ACT,
            act=act,
            state=Email.State.SENT,
            message_id=f"<{delivery.pk}@example.com>",
            subject=act.short_title,
        )
        delivery.save(update_fields=["email"])
    changes = sorted(pk for pk, _ in Worklist(Change.objects.all())[:])
    chosen = chance.sample(changes, min(TRIAGED, len(changes)))
    for n, user in enumerate(people):
        due = timezone.localdate() + timedelta(days=n)
        values = {"status": "done" if n % 4 else "action", "owner": user, "due": due}
        decide(dict.fromkeys(chosen[n::PEOPLE], 0), values, "", user)
    polls = (entry(Topic.POLL, f"Checked {n % 999} acts; none failed.") for n in range(TRAIL))
    Entry.objects.bulk_create(polls, batch_size=5000)


def _announce(report):
    version = report.new_version
    Version.objects.filter(pk=version.pk).update(news=True)
    report.event = Event.objects.create(
        key=f"benchmark:{report.pk}",
        kind=Event.Kind.VERSION,
        act_id=report.act_id,
        version=version,
        provisions=list(report.provisions.values_list("key", flat=True)),
        applies_from=version.applies_from,
    )
    report.save(update_fields=["event"])
    announce(report.event)
