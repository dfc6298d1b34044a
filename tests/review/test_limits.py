"""Each stated length, from both sides."""

import pytest
from django.urls import reverse

from regwatch.review.models import Duty, Note
from regwatch.review.register import register_of
from tests.review.acts import signed_in


@pytest.mark.parametrize("over", [0, 1])
def test_what_is_too_long_is_refused_and_stays_in_its_form(deadline, reviewer, over):
    client, duty = signed_in(reviewer), register_of(deadline.report.act).duties.first()
    note, control = "n" * (10_000 + over), "c" * (500 + over)
    noted = client.post(reverse("triage-change", args=[deadline.pk]), {"note": note}, follow=True)
    entered = client.post(reverse("edit-duty", args=[duty.pk]), {"control": control}, follow=True)
    found = client.get(reverse("search"), {"q": "keeper " * 42 + "keeper" + "s" * over})

    assert note in noted.text and control in entered.text
    assert [Note.objects.exists(), Duty.objects.exclude(control="").exists()] == [not over] * 2
    assert ["has at most" in each.text for each in (noted, entered, found)] == [bool(over)] * 3
