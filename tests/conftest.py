import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

PASSWORD = "a long test password"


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
