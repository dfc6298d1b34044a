import os
from pathlib import Path

import pytest
from django.core.management import call_command
from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.smtp"]

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

PASSWORD = "a long test password"
DATABASE_FIXTURES = {"db", "transactional_db", "live_server"}
SERVICES = bool(os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL"))


@pytest.fixture(scope="session")
def corpus():
    if not os.environ.get("REGWATCH_CORPUS"):
        pytest.skip("REGWATCH_CORPUS is not set")
    return Path(os.environ["REGWATCH_CORPUS"])


def _person(users, role):
    user = users(email=f"{role}@example.com", name=role.title(), role=role)
    user.set_password(PASSWORD)
    user.save()
    return user


@pytest.fixture
def reader(db, django_user_model):
    return _person(django_user_model, "reader")


@pytest.fixture
def reviewer(db, django_user_model):
    return _person(django_user_model, "reviewer")


@pytest.fixture
def admin(db, django_user_model):
    return _person(django_user_model, "admin")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("django_db") or DATABASE_FIXTURES & set(item.fixturenames):
            item.add_marker("database")
        if item.get_closest_marker("services") and not SERVICES:
            item.add_marker(pytest.mark.skip(reason="DATABASE_URL and REDIS_URL are not set"))


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    # The trail's triggers would refuse the flush that follows a transactional test.
    with django_db_blocker.unblock():
        call_command("migrate", "audit", "0001", verbosity=0)
