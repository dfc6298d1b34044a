"""The obligations register, through amendments, renumbering, corrections and time."""

from datetime import UTC, datetime
from unittest import mock

import pytest
from django.db import transaction
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from regwatch.acts.models import Act, Statement
from regwatch.audit.models import Entry
from regwatch.jobs.corrections import correct
from regwatch.jobs.register import find_outdated, open_register, update_register
from regwatch.jobs.runner import drain
from regwatch.labels.models import Prediction, TrainedModel
from regwatch.review.models import Duty, Register
from regwatch.review.register import enter, outdated, register_of
from tests.review.acts import (
    ACT,
    APPEAL,
    FEEDING,
    RECORDS,
    REPORTING,
    SOONER,
    arrive,
    signed_in,
    store,
)
from tests.review.test_triage import Editor
from tests.standins.invented import text

pytestmark = pytest.mark.django_db


def opened(*sentences):
    return register_of(arrive("enacted", *sentences).act)


def entries():
    return {duty.reference: duty for duty in Duty.objects.select_related("statement")}


def adopt(reference, user):
    duty = entries()[reference]
    values = {"status": "reviewed", "owner": user, "control": "OPS-7"}
    assert enter({duty.pk: duty.revision}, values, user) == []


def test_it_lists_todays_duties_and_costs_nothing_until_asked_for():
    act = arrive("enacted", REPORTING, APPEAL, FEEDING).act
    assert not Register.objects.exists()
    listed = register_of(act).duties.values_list("number", "citation", "label")
    assert list(listed) == [(1, "section 1", "obligation"), (2, "section 3", "prohibition")]


def test_an_entry_keeps_its_id_and_reopens_only_when_its_text_changes(reviewer):
    opened(REPORTING, FEEDING)
    adopt("D1", reviewer)
    adopt("D2", reviewer)

    arrive("2021-01-01", RECORDS, SOONER, FEEDING)

    now = entries()
    assert [(ref, d.citation, d.status, d.control) for ref, d in now.items()] == [
        ("D3", "section 1", "open", ""),
        ("D1", "section 2", "reopened", "OPS-7"),
        ("D2", "section 3", "reviewed", "OPS-7"),
    ]
    page = signed_in(reviewer).get(now["D1"].get_absolute_url()).text
    assert "<del>30</del><ins>10</ins>" in page
    assert "Text changed in version 2021-01-01. Reopened." in page
    assert Entry.objects.filter(summary="D2: Renumbered from section 2.").exists()


@settings(max_examples=5)
@given(st.lists(st.permutations([REPORTING, RECORDS, FEEDING, APPEAL]), min_size=1, max_size=3))
def test_ids_follow_their_words_through_any_reordering(orders):
    with transaction.atomic():
        opened(REPORTING, RECORDS, FEEDING, APPEAL)
        for year, order in enumerate(orders, 2021):
            arrive(f"{year}-01-01", *order)
            held = {ref: (d.statement.text, d.status) for ref, d in entries().items()}
            assert held == {
                "D1": (REPORTING, "open"),
                "D2": (RECORDS, "open"),
                "D3": (FEEDING, "open"),
            }
            assert [words for words, _ in held.values()] == [s for s in order if s != APPEAL]
        transaction.set_rollback(True)


def test_a_list_that_grows_reopens_nothing_but_an_and_turned_or_does():
    def listing(version, *items):
        numbered = "".join(
            f"<P3><Pnumber>{letter}</Pnumber><P3para><Text>{item}</Text></P3para></P3>"
            for letter, item in zip("abc", items, strict=False)
        )
        data = text(ACT, version, ["A keeper must—"])
        return store(data.replace(b"</P1para>", f"{numbered}</P1para>".encode()))

    register_of(listing("enacted", "lock each gate; and", "count the animals.").act)
    listing("2021-01-01", "lock each gate;", "count the animals; and", "wear gloves.")
    assert [duty.status for duty in entries().values()] == ["open"] * 3
    listing("2022-01-01", "lock each gate;", "count the animals; or", "wear gloves.")
    assert [duty.status for duty in entries().values()] == ["reopened"] * 3


def test_a_space_or_a_capital_that_changes_the_sense_reopens_an_entry():
    opened("A keeper must store 5 MB of records.", "A keeper must clean pens 1,5 and 7.")
    arrive(
        "2021-01-01", "A keeper must store 5 Mb of records.", "A keeper must clean pens 1, 5 and 7."
    )
    assert [duty.status for duty in entries().values()] == ["reopened"] * 2


def test_a_removed_duty_stays_in_view_until_seen_to_and_returns_with_its_id(reviewer):
    act = opened(REPORTING, FEEDING).act
    adopt("D2", reviewer)
    arrive("2021-01-01", REPORTING)

    def page():
        return signed_in(reviewer).get(reverse("register", args=[act.pk])).text

    assert "No longer in the act" in page()
    adopt("D2", reviewer)
    assert FEEDING not in page()
    arrive("2022-01-01", REPORTING, FEEDING, RECORDS)
    assert [(ref, d.standing, d.control) for ref, d in entries().items()] == [
        ("D1", "in-force", ""),
        ("D2", "in-force", "OPS-7"),
        ("D3", "in-force", ""),
    ]


def test_a_repeal_ends_every_entry():
    act = "32099R0001"
    register_of(arrive(act, REPORTING, act=act).act)
    arrive("02099R0001-20210101", act=act, repealed_by="32099R0002")
    assert [duty.standing for duty in entries().values()] == ["removed"]


def test_a_future_version_takes_over_on_its_day_with_nothing_arriving():
    opened(REPORTING)
    arrive("2090-01-01", SOONER)
    assert entries()["D1"].statement.text == REPORTING

    with mock.patch("django.utils.timezone.now", return_value=datetime(2090, 1, 1, tzinfo=UTC)):
        find_outdated.run(0)
        drain(update_register)
        assert not outdated().exists()
    assert (entries()["D1"].statement.text, entries()["D1"].status) == (SOONER, "reopened")


def test_nobody_can_sign_off_words_that_they_have_not_seen(reviewer):
    opened(REPORTING)
    form = Editor(reviewer, reverse("edit-duty", args=[entries()["D1"].pk]))
    arrive("2021-01-01", SOONER)

    answer = form.save(status="reviewed", control="OPS-7")

    assert "A change in the law set the status to “Reopened” meanwhile" in answer
    assert "<ins>10</ins>" in answer
    assert (entries()["D1"].status, entries()["D1"].control) == ("reopened", "OPS-7")


def test_corrections_take_statements_in_and_out(reviewer):
    opened(REPORTING, APPEAL)
    statements = Statement.objects.filter(text__in=[REPORTING, APPEAL])
    swapped = {REPORTING: "none", APPEAL: "obligation"}
    correct({s: swapped[s.text] for s in statements}, reviewer)
    drain(update_register)
    assert [duty.standing for duty in entries().values()] == ["not-a-duty", "in-force"]


def test_a_new_model_drops_only_entries_that_nobody_has_adopted(reviewer):
    opened(REPORTING, FEEDING)
    adopt("D1", reviewer)
    TrainedModel.objects.update(active=False)
    blind = TrainedModel.objects.create(name="blind", active=True)
    for prediction in list(Prediction.objects.all()):
        prediction.pk, prediction.model = None, blind
        prediction.label, prediction.duty = "none", False
        prediction.save()

    find_outdated.run(0)
    drain(update_register)

    assert [(d.standing, d.status) for d in entries().values()] == [
        ("in-force", "reviewed"),
        ("not-a-duty", "open"),
    ]


def test_updating_twice_changes_nothing():
    register = opened(REPORTING, FEEDING)
    arrive("2021-01-01", SOONER, RECORDS)
    before = list(Duty.objects.values()), Entry.objects.count()
    update_register.run(register.pk)
    assert (list(Duty.objects.values()), Entry.objects.count()) == before


def test_an_act_with_no_text_has_no_register_yet(reader):
    act = Act.objects.create(identifier=ACT, source="uk")
    assert "No text applies yet" in signed_in(reader).get(reverse("register", args=[act.pk])).text


@pytest.mark.parametrize(
    ("query", "expected"),
    [("owner=me", [1]), ("show=no-control", [2]), ("words=d2", [2]), ("words=ops-7", [1])],
)
def test_it_can_be_narrowed(reviewer, query, expected):
    act = opened(REPORTING, FEEDING).act
    adopt("D1", reviewer)
    answer = signed_in(reviewer).get(f"{reverse('register', args=[act.pk])}?{query}")
    assert [duty.number for duty in answer.context["duties"]] == expected


def test_a_register_is_opened_by_a_job_while_the_page_shows_progress(reader):
    client, url = signed_in(reader), reverse("register", args=[arrive("enacted", REPORTING).act_id])
    assert "<progress" in client.get(url).text
    assert "HX-Refresh" not in client.get(f"{url}opened/")
    drain(open_register)
    assert "HX-Refresh" in client.get(f"{url}opened/")
    assert REPORTING in client.get(url).text


def test_all_that_match_get_an_owner_but_are_not_signed_off_unseen(reviewer, admin):
    register = opened(REPORTING, FEEDING, RECORDS)
    adopt("D3", admin)
    client, url = signed_in(reviewer), reverse("edit-duties")
    whole = {"everything": register.pk, "query": "label=obligation"}

    assert client.post(url, whole | {"status": "reviewed"}).status_code == 400
    client.post(url, whole | {"owner": reviewer.pk})
    assert [duty.owner for duty in entries().values()] == [reviewer, None, admin]
    assert entries()["D1"].status == "open"
