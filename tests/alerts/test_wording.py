"""What an email says."""

import re
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from regwatch.acts.models import Act, Search
from regwatch.alerts import excerpts
from regwatch.alerts.models import Email, Frequency
from regwatch.jobs.deliver import deliver_now
from regwatch.law import snapshot_of
from regwatch.law.changes import Edit, Span
from regwatch.reports.models import Report
from tests.alerts.conftest import (
    FENCE,
    REPORT_10,
    SCOPE,
    WIDER_SCOPE,
    amend,
    choose,
    flat,
    happen,
    store,
)
from tests.smtp import html_of, text_of
from tests.standins.invented import text


def test_it_leads_with_citation_date_amending_act_and_the_new_obligation(act, admin, smtp):
    amend("20210101", WIDER_SCOPE, REPORT_10, FENCE, amended_by="32099R0002")
    deliver_now()

    (message,) = smtp.messages
    assert message["Subject"] == (
        "Regulation (EU) 2099/1 on zoos: 1 obligation added and 1 altered; 1 other change"
    )
    link = f"http://127.0.0.1:8000{Report.objects.get().get_absolute_url()}"
    expected = [
        *("Regulation (EU) 2099/1", "1 January 2021", "32099R0002"),
        *("Article 3", FENCE, "Article 2", "Time limit shorter: 30 days → 10 days", "aquariums"),
    ]
    page = html.fromstring(html_of(message)).body
    for words in (flat(text_of(message)), flat(page.text_content())):
        places = [words.index(each) for each in expected]
        assert places == sorted(places)
    assert link in text_of(message).split() and link in page.xpath("//a/@href")
    assert page.xpath("//del/text()") == ["30"] and "10" in page.xpath("//ins/text()")


def test_500_changes_make_a_short_email_that_counts_the_rest(act, admin):
    duties = [f"A keeper shall enter each animal of class {n} in the register." for n in range(498)]
    amend("20210101", WIDER_SCOPE, REPORT_10, *duties)
    deliver_now()

    email = Email.objects.get()
    assert len(email.text.split()) < 900 and len(email.html) < 25_000
    shown = email.html.count("/changes/")
    assert f"{500 - shown} more in the report" in email.text
    assert "[new: 10]" in flat(email.text) and "aquariums" in email.text


def test_a_digest_of_very_many_alerts_is_not_cut_off_by_mail_programs(act, admin, clock):
    choose(admin, act, frequency=Frequency.DAILY)
    for year in range(2001, 2011):
        long = [f"A keeper shall count {f'{year}{n} animals and ' * 60}birds." for n in range(3)]
        amend(f"{year + 20}0101", *long)
    for n in range(60):
        happen(act, "pending", instrument=f"32099R{n:04}", title="Regulation on zoos " * 40)
    clock("2040-01-01T12:00Z")
    deliver_now()
    email = Email.objects.get()
    assert len(email.html.encode()) < 90_000 and "And 30 more" in email.text


def test_a_pending_amendment_says_who_touches_what_from_when(act, admin):
    happen(
        act,
        "pending",
        instrument="32099R0002",
        applies_from=date(2999, 7, 1),
        details={"citations": ["Article 2(1)"]},
    )
    deliver_now()
    email = Email.objects.get()
    assert email.subject == "Regulation (EU) 2099/1 on zoos: amended, text pending"
    for words in (
        "Amended by: Regulation 2099/2 (32099R0002)",
        "Article 2(1)",
        "1 July 2999",
        "not yet in force",
    ):
        assert words in email.text


def test_markup_and_line_breaks_in_an_act_stay_text(act, admin, smtp):
    odd = "<img src=x> {{ 7|add:7 }} & Société"
    Act.objects.update(title=f"{odd}\r\nBcc: else@example.com")
    amend("20210101", SCOPE, f"A keeper shall display {odd}.")
    deliver_now()

    (message,) = smtp.messages
    page = html.fromstring(html_of(message))
    assert not page.xpath("//img") and message["Bcc"] is None
    assert message["Subject"].strip().startswith(odd)
    assert flat(page.body.text_content()).count(odd) >= 2
    assert flat(text_of(message)).count(odd) >= 2


@pytest.mark.parametrize("frequency", [Frequency.AT_ONCE, Frequency.WEEKLY])
def test_they_stay_text_in_notices_searches_and_digests(act, admin, smtp, clock, frequency):
    odd = "<img src=x> {% now 'Y' %} {0} %s =1+1"
    typed = f"{odd}\r\nBcc: else@example.com\r\n.\r\n\x1b[2J"
    Act.objects.update(title=typed)
    choose(admin, act, frequency=frequency)
    deliver_now()
    search = Search.objects.create(source="uk", words=typed)
    search.followers.add(admin)
    happen(act, "pending", title=typed, instrument=typed, details={"citations": [typed]})
    happen(act, "failing", title=typed, details={"problem": typed, "acts": [act.pk]})
    for number in (2, 3):
        happen(None, "new-act", search=search, instrument=f"uksi/2099/{number}", title=typed)
    clock("2099-01-01T12:00Z")
    deliver_now()

    assert len(smtp.messages) == 3
    for message in smtp.messages:
        page = html.fromstring(html_of(message))
        assert not page.xpath("//img") and message["Bcc"] is None
        for words in (message["Subject"], page.body.text_content(), text_of(message)):
            assert odd in flat(words) and "\x1b" not in words


def test_prospective_text_is_marked_and_alerts_again_when_it_commences(db, admin):
    act = "ukpga/2099/1"

    def version(name, *sentences, status=b""):
        group = b"<P1group><Title>Duty 2"
        return text(act, name, sentences).replace(group, group.replace(b">", status + b">", 1))

    store(version("enacted", REPORT_10), news=False)
    store(version("2021-01-01", REPORT_10, FENCE, status=b' Status="Prospective"'))
    deliver_now()
    store(version("2022-01-01", REPORT_10, FENCE))
    deliver_now()

    ahead, commenced = Email.objects.order_by("pk")
    assert ahead.subject.endswith("not yet in force") and "not yet in force)" in ahead.text
    assert "DUTIES NOW IN FORCE" in commenced.text and FENCE in commenced.text
    assert "not yet" not in commenced.subject + commenced.text


def test_each_version_of_the_high_risk_list_that_changes_only_its_annex_alerts(corpus, admin):
    folder = corpus / "eu/acts/32016R1675"
    first, *later = sorted(folder.glob("02016R1675-*.fmx4"))
    store(snapshot_of(first), news=False)
    annex_only = 0
    for path in later:
        report = store(snapshot_of(path)).reports.current().get()
        deliver_now()
        if {p.key for p in report.provisions.all()} == {"annex"}:
            annex_only += 1
            email = report.deliveries.get().email
            assert re.search(r"^Annex", email.text, re.MULTILINE), path
    assert annex_only >= 10


words = st.integers(1, 150).map(lambda n: "word " * n)
spans = st.one_of(
    words.map(lambda w: Span(Edit.KEEP, w, w)),
    words.map(lambda w: Span(Edit.DELETE, w, "")),
    words.map(lambda w: Span(Edit.INSERT, "", w)),
)


@given(st.lists(spans, min_size=1, max_size=30).map(tuple))
def test_an_excerpt_is_short_and_shows_the_first_marked_words(redline):
    redline = tuple(s for n, s in enumerate(redline) if not n or s.edit != redline[n - 1].edit)
    runs = excerpts.runs(redline)
    assert sum(len(run.words.split()) for run in runs) < 400
    marked = [span.edit for span in redline if span.edit is not Edit.KEEP]
    assert [run.edit for run in runs if run.edit != Edit.KEEP][:1] == marked[:1]
