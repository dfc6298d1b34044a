"""What users of monitors complain of most, each from the publisher to a real mail server."""

import pytest
from django.utils import timezone

from regwatch.jobs import deliver
from regwatch.jobs.health import health
from regwatch.jobs.round import run_round
from regwatch.jobs.watch import watch
from tests.alerts.conftest import FENCE, REPORT_10, REPORT_30, flat
from tests.smtp import html_of, text_of
from tests.sources.conftest import EU_ACT, UK_ACT, eurlex, publishers, uk  # noqa: F401
from tests.standins import invented
from tests.standins.invented import text


@pytest.fixture(params=[EU_ACT, UK_ACT])
def publish(request, publishers, admin, smtp):  # noqa: F811
    """Publishes version n of an act whose first version has been fetched."""
    act = request.param
    names = list(invented(act, 4))

    def publish(n, *sentences, after=b""):
        publish.standin.publish(act, names[n], text(act, names[n], sentences) + after)

    publish.standin = publishers(act)
    publish(0, REPORT_30)
    watch(act)
    assert not run_round().problems
    assert not smtp.messages
    return publish


def test_it_stopped_and_nobody_was_told(publish, smtp, clock):
    publish.standin.misbehave("403")
    for _ in range(5):
        assert run_round().problems
    publish.standin.behave()
    for _ in range(2):
        run_round()

    failing, recovered = smtp.messages
    assert "checks are failing" in failing["Subject"]
    assert "403" in text_of(failing)
    assert "checks have recovered" in recovered["Subject"]

    # A dead worker can send nothing, so whoever asks works it out.
    assert health().healthy
    clock(timezone.now().replace(year=timezone.now().year + 4).isoformat())
    assert "overdue" in health().problems[0]


def test_the_alert_never_came(publish, smtp):
    publish(1, REPORT_10)
    publish.standin.misbehave("cut-body", on="document")
    run_round()
    publish.standin.behave()
    smtp.stop()
    run_round()
    assert not health().healthy

    smtp.start()
    run_round()
    (message,) = smtp.messages
    assert "1 obligation altered" in message["Subject"]
    assert health().healthy


def test_it_came_twice(publish, smtp, monkeypatch):
    publish(2, REPORT_10, FENCE)
    run_round()
    # The same change, seen again in a version that the publisher slips in before.
    publish(1, REPORT_10)
    run_round()
    run_round(sweep=True)
    assert len(smtp.messages) == 1

    publish(3, REPORT_30, FENCE)
    with monkeypatch.context() as crash:
        crash.setattr(deliver, "_settle", lambda *_: 1 / 0)
        run_round()
    run_round()
    _, accepted, repeated = smtp.messages
    assert accepted["Message-ID"] == repeated["Message-ID"]
    assert text_of(accepted) == text_of(repeated)


def test_nothing_had_really_changed(publish, smtp):
    publish(0, REPORT_30, after=b"<!-- rendered again -->")
    publish(1, REPORT_30.replace(" ", "\N{NO-BREAK SPACE}", 3))
    publish(2, REPORT_30.replace("animal", "animal,"))
    assert run_round(sweep=True).new_texts == 2
    assert not smtp.messages


def test_the_email_left_the_change_out(publish, smtp):
    filler = "having regard to the welfare of the animals and the safety of visitors " * 20
    publish(1, f"A keeper shall, {filler}, report an escape within 30 days, {filler}.")
    run_round()
    many = [f"A keeper shall enter each animal of class {n} in the register." for n in range(60)]
    publish(2, f"A keeper shall, {filler}, report an escape within 10 days, {filler}.", *many)
    run_round()

    message = smtp.messages[-1]
    assert "report an escape within [deleted: 30][new: 10] days" in flat(text_of(message))
    assert ">30</del>" in html_of(message) and ">10</ins>" in html_of(message)
    assert "class 0 in the register" in flat(text_of(message))
