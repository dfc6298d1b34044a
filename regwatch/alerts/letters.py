"""Writing an email: its subject, and its body as text and as HTML."""

import uuid
from collections.abc import Sequence
from email.utils import parseaddr

from django.conf import settings
from django.db.models import Min
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.encoding import punycode
from django.utils.text import Truncator

from regwatch.accounts.models import User
from regwatch.acts.models import Act, Event
from regwatch.alerts.models import Delivery, Email
from regwatch.alerts.sections import Section, counted, name_of, section
from regwatch.alerts.unsubscribing import stop_label
from regwatch.analysis.reading import Group
from regwatch.analysis.wording import printable
from regwatch.home import site_url
from regwatch.law.identifiers import credit
from regwatch.reports.models import Change

# These keep the largest email under the 102 kB at which Gmail cuts one off.
WORDS_OF_CHANGES = 750
LEAST_WORDS = 120  # for each of many sections
MOST_SECTIONS = 10
MOST_LISTED = 30
SUBJECT_LENGTH = 160

DIGESTS = (Email.Kind.DAILY, Email.Kind.WEEKLY, Email.Kind.BACKLOG)


def write(
    user: User, kind: Email.Kind, deliveries: Sequence[Delivery], checked: Sequence[Act] = ()
) -> Email:
    """An unsaved email. `checked` are the acts whose checks a digest accounts for."""
    ordered = _in_order(deliveries)
    each = max(LEAST_WORDS, WORDS_OF_CHANGES // max(1, len(ordered)))
    sections = [section(delivery, each) for delivery in ordered[:MOST_SECTIONS]]
    listed = [section(delivery, 0) for delivery in ordered[MOST_SECTIONS:][:MOST_LISTED]]
    sender = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    email = Email(
        user=user,
        kind=kind,
        act=ordered[0].event.act if kind == Email.Kind.ACT else None,
        message_id=f"<{uuid.uuid4().hex}@{punycode(sender.rpartition('@')[2])}>",
    )
    unchecked = [act for act in checked if not _is_checked(act)]
    subject = _subject(kind, sections + listed, ordered, len(unchecked))
    email.subject = Truncator(" ".join(printable(subject).split())).chars(SUBJECT_LENGTH)
    context = {
        "email": email,
        "digest": kind in DIGESTS,
        "sections": sections,
        "listed": listed,
        "unlisted": len(ordered) - len(sections) - len(listed),
        "checked": len(checked) - len(unchecked),
        "checked_since": min(
            (act.checked for act in checked if act.checked and act not in unchecked), default=None
        ),
        "unchecked": [(name_of(act), act.checked) for act in unchecked[:MOST_LISTED]],
        "unchecked_count": len(unchecked),
        "credits": sorted({credit(s.act.identifier) for s in sections if s.act and s.excerpts}),
        "stop_label": stop_label(email),
        "stop_url": unsubscribe_url(email),
        "settings_url": site_url(reverse("subscriptions")),
        "dashboard_url": site_url(reverse("dashboard")),
    }
    with timezone.override(user.time_zone):
        email.text = printable(render_to_string("email/alert.txt", context))
        email.html = printable(render_to_string("email/alert.html", context))
    return email


def unsubscribe_url(email: Email) -> str:
    return site_url(reverse("unsubscribe", args=[email.token]))


def _is_checked(act: Act) -> bool:
    return bool(act.watched and act.checked) and not (act.problem or act.overdue)


def _in_order(deliveries: Sequence[Delivery]) -> list[Delivery]:
    """The act with the weightiest news first. Within it, changed duties and then newest first."""
    changes = Change.objects.filter(report__in={d.report_id for d in deliveries})
    best = dict(changes.order_by().values_list("report").annotate(Min("group")))
    # A version that has come to apply since it was found is shown once, as applying.
    applying = {d.report_id for d in deliveries if d.event.kind == Event.Kind.COMMENCEMENT}
    weights = {
        d: 0 if d.event.kind == Event.Kind.REPEAL else best.get(d.report_id, Group.OTHER)
        for d in deliveries
        if not (d.event.kind == Event.Kind.VERSION and d.report and d.report_id in applying)
    }
    by_act = {d.event.act_id: weights[d] for d in sorted(weights, key=weights.__getitem__)[::-1]}

    def rank(delivery: Delivery) -> tuple[int, ...]:
        event, weight = delivery.event, weights[delivery]
        dated = event.applies_from or event.noticed.date()
        tier = (event.kind != Event.Kind.REPEAL, weight > Group.REMOVED_DUTY, not delivery.report)
        return by_act[event.act_id], event.act_id or 0, *tier, -dated.toordinal(), event.pk

    return sorted(weights, key=rank)


def _subject(
    kind: Email.Kind, sections: list[Section], deliveries: list[Delivery], unchecked: int
) -> str:
    if kind in DIGESTS:
        news = "nothing found" if unchecked else "nothing changed"
        if sections:
            more = f" (1 of {len(deliveries)} alerts)" if len(deliveries) > 1 else ""
            news = f"{sections[0].name}, {_gist(sections[:1])}{more}"
        warning = f" ({unchecked} act{'s' * (unchecked > 1)} not checked)" if unchecked else ""
        return f"{kind.label}{warning}: {news}"
    if kind == Email.Kind.NEW_ACTS:
        many = f"{deliveries[0].event.search}: {len(deliveries)} found"
        return many if len(deliveries) > 1 else f"New act: {sections[0].name}"
    many = f" ({len(deliveries)} updates)" if len(deliveries) > 1 else ""
    if len(deliveries) > len(sections):
        many = f", in {len(sections)} of {len(deliveries)} updates"
    return f"{sections[0].name or 'regwatch'}: {_gist(sections)}{many}"


def _gist(sections: list[Section]) -> str:
    lead = sections[0]
    changes = [change for each in sections for change in each.changes]
    if not lead.changes or lead.event.kind == Event.Kind.REPEAL:
        return lead.headline.lower()
    phrases = counted(changes).lower().split("; ")
    gist = "; ".join(phrases[:2]) + ("; and more" if phrases[2:] else "")
    if lead.event.kind != Event.Kind.VERSION:
        return f"{lead.headline.lower()}, {gist}"
    ahead = all(each.not_in_force for each in sections)
    ahead = ahead or all(change.new and change.new.statement.prospective for change in changes)
    return f"{gist}, not yet in force" if ahead else gist
