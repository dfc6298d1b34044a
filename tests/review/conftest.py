import pytest

from regwatch.accounts.links import add_person
from regwatch.reports.models import Report
from tests.conftest import PASSWORD
from tests.review.acts import APPEAL, FEEDING, RECORDS, REPORTING, SOONER, arrive


@pytest.fixture
def admin(db):
    """Made as the site makes people, since django-allauth treats a verified address differently."""
    return add_person("admin@example.com", "Admin", "admin", PASSWORD)


@pytest.fixture
def amendment(db):
    """A report that was news: a shorter deadline in section 1, and two new duties."""
    arrive("enacted", REPORTING, APPEAL)
    arrive("2021-01-01", SOONER, APPEAL, RECORDS, FEEDING, news=True)
    return Report.objects.get()


@pytest.fixture
def deadline(amendment):
    return amendment.changes.get(kind="modified")
