import ssl

import pytest
from celery import Celery
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from tests.environment import settings_under


def test_a_secret_may_begin_with_a_dollar_sign():
    assert settings_under("base", REGWATCH_SECRET_KEY="$ecret")["SECRET_KEY"] == "$ecret"


def test_a_value_in_a_file_does_not_end_in_its_line_break(tmp_path):
    (tmp_path / "secret").write_text("$ecret\n")
    read = settings_under(
        "people",
        REGWATCH_OIDC_ISSUER="http://127.0.0.1:9",
        REGWATCH_OIDC_CLIENT_ID="regwatch",
        REGWATCH_OIDC_SECRET_FILE=str(tmp_path / "secret"),
        REGWATCH_OIDC_DOMAINS="a.example, b.example",
    )
    provider = read["SOCIALACCOUNT_PROVIDERS"]["openid_connect"]["APP"]
    assert provider["secret"] == "$ecret"
    assert provider["settings"]["verified_email"] == ["a.example", "b.example"]


@pytest.mark.parametrize("url", ["", "sqlite://", "sqlite://:memory:"])
def test_sqlite_with_no_file_named_is_kept_in_the_home(url):
    database = settings_under("base", DATABASE_URL=url)["DATABASES"]["default"]
    assert database["NAME"] == str(settings.HOME / "regwatch.sqlite3")


@pytest.mark.parametrize(
    ("file", "name", "taken", "refused"),
    [
        ("publishers", "REGWATCH_POLL_MINUTES", ["0.01", "1000000"], ["0.009", "1000001", "nan"]),
        ("publishers", "REGWATCH_UK_DELAY", ["0"], ["-0.1", "slow"]),
        ("jobs", "REGWATCH_LEASE_SECONDS", ["0.1"], ["0", "1 minute"]),
        ("training", "REGWATCH_RETRAIN_AFTER", ["0", "999999999"], ["-1", "0.5", "never"]),
        ("jobs", "REDIS_URL", ["redis://127.0.0.1:9"], ["127.0.0.1:9"]),
    ],
)
def test_a_value_out_of_range_is_refused_by_name(file, name, taken, refused):
    for value in ["", *taken]:
        settings_under(file, **{name: value})
    for value in refused:
        with pytest.raises(ImproperlyConfigured, match=name):
            settings_under(file, **{name: value})


def test_the_certificate_of_redis_is_checked():
    app = Celery(set_as_current=False)
    app.config_from_object(
        settings_under("jobs", REDIS_URL="rediss://127.0.0.1:9"), namespace="CELERY"
    )
    assert app.connection_for_write().ssl == {"ssl_cert_reqs": ssl.CERT_REQUIRED}
