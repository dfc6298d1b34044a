import jsonschema
import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from lxml import html

from regwatch.accounts.models import Token, User
from regwatch.api.throttling import PerPerson
from regwatch.review.triage import decide
from tests.review.acts import ACT, FEEDING, REPORTING, SOONER, arrive, signed_in
from tests.standins.invented import duties

pytestmark = pytest.mark.django_db


def bearing(secret):
    return Client(headers={"Authorization": f"Bearer {secret}"})


@pytest.fixture
def api(reader):
    return bearing(Token.objects.issue(reader, "tests"))


def test_a_token_is_shown_once_stored_hashed_and_can_be_revoked(reader, reviewer):
    client = signed_in(reader)
    page = html.fromstring(client.post(reverse("tokens"), {"purpose": "GRC"}).text)
    secret = page.get_element_by_id("secret").text

    assert secret not in client.get(reverse("tokens")).text + str(Token.objects.values().get())
    assert bearing(secret).get("/api/acts/").status_code == 200
    assert bearing(secret).get(reverse("profile")).status_code == 302
    revoke = reverse("revoke-token", args=[Token.objects.get().pk])
    assert signed_in(reviewer).post(revoke).status_code == 404
    client.post(revoke)
    assert bearing(secret).get("/api/acts/").status_code == 401


def test_a_token_stops_with_its_owner(api):
    User.objects.update(is_active=False)
    assert api.get("/api/acts/").status_code == 401


def test_from_an_act_to_its_reports_changes_and_register(api, deadline, reviewer):
    decide({deadline.pk: 0}, {"status": "action", "owner": reviewer}, "", reviewer)
    (act,) = api.get("/api/acts/", {"identifier": ACT}).json()["results"]
    versions = api.get(f"/api/acts/{act['id']}/").json()["versions"]
    (report,) = api.get("/api/reports/", {"act": ACT, "since": "2020-01-01"}).json()["results"]
    wanted = {"report": report["id"], "signal": "time-limit", "kind": "modified"}
    (change,) = api.get("/api/changes/", wanted).json()["results"]
    register = api.get(f"/api/acts/{act['id']}/register/", {"label": "prohibition"}).json()

    assert [version["name"] for version in versions] == ["enacted", "2021-01-01"]
    assert report["summary"]["obligation"] == {"added": 1, "altered": 1, "removed": 0}
    assert (change["old"]["text"], change["new"]["text"]) == (REPORTING, SOONER)
    assert change["triage"] == {"status": "action", "owner": reviewer.email, "due": None}
    assert change == api.get(f"/api/changes/{deadline.pk}/").json()
    assert [(duty["id"], duty["text"]) for duty in register["results"]] == [("D3", FEEDING)]


@pytest.mark.parametrize(
    "query", ["label=duty", "report=x", "report=1e999", "since=soon", "act=%00", "status=shut"]
)
def test_a_filter_that_makes_no_sense_is_refused_by_name(api, query):
    answer = api.get(f"/api/changes/?{query}")
    assert (answer.status_code, list(answer.json())) == (400, [query.partition("=")[0]])


def as_json_schema(node):
    """OpenAPI 3.0 has its own way of allowing null, and leaves extra fields allowed."""
    if isinstance(node, list):
        return [as_json_schema(each) for each in node]
    if not isinstance(node, dict):
        return node
    node = {key: as_json_schema(value) for key, value in node.items()}
    if "properties" in node:
        node["additionalProperties"] = False
    return {"anyOf": [node, {"type": "null"}]} if node.get("nullable") else node


def test_every_answer_is_as_the_openapi_description_says(api, deadline, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "schema")
    schema = as_json_schema(api.get(reverse("api-schema")).json())
    ids = {"acts": deadline.report.act_id, "reports": deadline.report_id, "changes": deadline.pk}
    assert len(schema["paths"]) == 7
    for path, methods in schema["paths"].items():
        assert list(methods) == ["get"]
        shape = methods["get"]["responses"]["200"]["content"]["application/json"]["schema"]
        answer = api.get(path.format(id=ids[path.split("/")[2]])).json()
        assert answer.get("results", True)
        jsonschema.validate(answer, shape | {"components": schema["components"]})


def test_queries_do_not_grow_with_the_data(amendment, reviewer):
    client = signed_in(reviewer)
    register = f"acts/{amendment.act_id}/register/"
    lists = ["/api/acts/", "/api/reports/", "/api/changes/", f"/api/{register}", f"/{register}"]

    def queries():
        every = amendment.act.reports.values_list("changes", flat=True)
        decide(dict.fromkeys(every, 0), {"owner": reviewer}, "A note", reviewer)
        counts = {}
        for url in [*lists, "/triage/", "/audit/", "/audit.csv", f"/{register[:-1]}.csv"]:
            client.get(url)
            with CaptureQueriesContext(connection) as made:
                assert client.get(url).status_code == 200
            counts[url] = len(made)
        return counts

    few = queries()
    for year in (2022, 2023):
        arrive(f"{year}-01-01", *duties(year - 2015), news=True)
        arrive("enacted", REPORTING, act=f"ukpga/2099/{year}")
    assert queries() == few


def test_the_limit_on_requests_from_both_sides(api, reader, reviewer, monkeypatch):
    now, key = 1000.0, f"throttle_user_pk_{reader.pk}"
    monkeypatch.setattr(PerPerson, "timer", lambda _: now)
    PerPerson.cache.clear()
    PerPerson.cache.set(key, [now] * 1199)
    assert api.get("/api/acts/").status_code == 200
    refused = api.get("/api/acts/")
    assert (refused.status_code, refused["Retry-After"]) == (429, "60")
    assert signed_in(reviewer).get("/api/acts/").status_code == 200
    now += 60
    assert api.get("/api/acts/").status_code == 200
