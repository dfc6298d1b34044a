import pytest

from regwatch.acts.models import Event, Version
from regwatch.alerts.models import Delivery
from regwatch.audit.models import Entry
from regwatch.jobs import rescore
from regwatch.jobs.corrections import correct
from regwatch.labels.models import TrainedModel
from regwatch.labels.registry import active_model
from regwatch.reports.labelling import relabel
from regwatch.reports.values import report_value
from regwatch.review.models import Triage
from regwatch.training import switching
from regwatch.training.models import Run
from regwatch.training.record import first_labels
from tests.training.cast import sentences, statement, tiny, work

ADDED = sentences("may only")[30:33]


def labels(report):
    report.refresh_from_db()
    shown = [change.new.label for change in report_value(report).changes]
    assert shown == list(report.changes.values_list("label", flat=True))
    return shown


def test_promotion_rescores_in_silence_and_keeps_what_people_decided(news, first, second, admin):
    correct({statement(ADDED[0]): "right"}, admin)
    Triage.objects.create(change=news.changes.last(), owner=admin)
    told = Event.objects.count(), list(Delivery.objects.values())
    assert told[1]

    rescore.promote(second, admin)
    rescore.catch_up()

    assert active_model() == second
    assert labels(news) == ["right", "permission", "permission"]
    assert (Event.objects.count(), list(Delivery.objects.values())) == told
    assert Triage.objects.get().change == news.changes.last()
    assert Version.objects.first().tally["permission"] == 60
    assert [(row.then, row.now) for row in first_labels(news)] == [
        ("prohibition", "right"),
        *[("prohibition", "permission")] * 2,
    ]
    entry = Entry.objects.filter(topic="model").get()
    assert (entry.by, entry.summary) == (admin.email, f"Promoted {second} in place of {first}.")

    rescore.roll_back(first, admin)
    rescore.catch_up()
    assert labels(news) == ["right", "prohibition", "prohibition"]
    assert Version.objects.first().tally["permission"] == 30
    assert "Rolled back" in Entry.objects.filter(topic="model").first().summary


def test_at_every_step_of_a_promotion_all_stored_text_has_a_label(news, first, second, admin):
    rescore.promote(second, admin)
    assert active_model() == first
    work(rescore.switch_model)
    assert active_model() == second
    assert not rescore.unclassified(second).exists()
    assert labels(news) == ["prohibition"] * 3
    work(rescore.rescore)
    assert labels(news) == ["permission"] * 3


def test_a_report_that_was_being_built_during_the_switch_catches_up(news, first, second, admin):
    rescore.promote(second, admin)
    rescore.catch_up()
    relabel(news, first)
    work(rescore.rescore)
    assert labels(news) == ["permission"] * 3


def test_a_worse_candidate_needs_a_reason_which_is_recorded(first, second, admin):
    Run.objects.update(verdict="worse")
    with pytest.raises(switching.Refused, match="flagged as worse"):
        rescore.promote(second, admin, "  ")
    rescore.finish(rescore.promote(second, admin, "The check set is not our practice."))
    assert Entry.objects.first().summary.endswith("Reason: The check set is not our practice.")


def test_rolling_back_twice_goes_back_two_models_but_a_double_click_does_not(
    keep, first, second, admin
):
    third = keep(tiny(may="power"))
    for model in (second, third):
        rescore.finish(rescore.promote(model, admin))
    rescore.finish(rescore.roll_back(second, admin))
    with pytest.raises(switching.Refused, match="already the active model"):
        rescore.roll_back(second, admin)
    assert switching.rollback_target() == first
    rescore.finish(rescore.roll_back(first, admin))
    assert switching.rollback_target() is None


def test_a_verdict_against_a_model_that_is_no_longer_active_needs_a_reason(keep, second, admin):
    rescore.finish(rescore.promote(keep(tiny(may="power")), admin))
    with pytest.raises(switching.Refused, match="no longer the active model"):
        rescore.promote(second, admin)


def test_a_promotion_can_be_withdrawn_before_it_takes_effect(first, second, admin):
    rescore.promote(second, admin)
    switching.withdraw()
    rescore.catch_up()
    assert active_model() == first


def test_only_a_model_that_was_never_active_can_be_discarded(keep, first, second, admin):
    rescore.finish(rescore.promote(second, admin))
    rescore.finish(rescore.roll_back(first, admin))
    with pytest.raises(switching.Refused):
        switching.discard(second, admin)
    switching.discard(keep(tiny(may="power")), admin)
    assert not TrainedModel.objects.filter(name=tiny(may="power").name).exists()
