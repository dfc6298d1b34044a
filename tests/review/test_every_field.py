"""Every field of every form, and every parameter of the API, given what it least expects."""

import pytest
from django.db import transaction
from django.urls import reverse
from lxml import html

from regwatch.training.models import Run
from tests.review.acts import signed_in
from tests.review.test_every_url import urls
from tests.review.test_hostile_text import HOSTILE

AWKWARD = [f"{HOSTILE}\r\nX: \x0b\uffff", "a\0b", "9" * 30, "İ" * 200]
MOMENTS = ["0001-01-01", "9999-12-31", "0001-01-01T00:00+14:00", "9999-12-31T23:59-12:00"]
# Read from the address, or shown only on pages that this test does not reach.
UNSHOWN = {
    "acts": ["page"],
    "report": ["provision", "view", "page"],
    "text": ["provision", "page"],
    "search": ["act", "in"],
    "find-acts": ["q"],
    "flips": ["before"],
    "switch-status": ["state"],
}


def forms_of(client, addresses):
    """Each form once, by what it is sent to: its method, its address and its own values."""
    found = {}
    for url in addresses.values():
        answer = client.get(url)
        if answer.status_code != 200 or "html" not in answer["Content-Type"]:
            continue
        for form in html.fromstring(answer.text or "<p>").forms:
            names = {each.name for each in form.xpath(".//input | .//select | .//textarea")}
            values = dict.fromkeys(names, "") | dict(form.form_values())
            values |= {each.get("name"): each.get("value", "") for each in form.xpath(".//button")}
            for name in (None, "csrfmiddlewaretoken"):
                values.pop(name, None)
            action = (form.action or url).partition("#")[0]
            route = "".join(char for char in action if not char.isdigit())
            found[route, *sorted(values)] = form.method.lower(), action, values
    return list(found.values())


def faults(client, forms):
    found = []
    for method, url, values in forms:
        for name in values:
            for value in AWKWARD + MOMENTS * (name in ("date", "due", "since", "until")):
                with transaction.atomic():
                    answer = getattr(client, method)(url, values | {name: value})
                    transaction.set_rollback(True)
                page = "html" in answer["Content-Type"]
                if answer.status_code >= 500 or (page and "<img src=x" in answer.text):
                    found.append((url, name, value[:12], answer.exc_info and answer.exc_info[1]))
    return found


@pytest.fixture
def client(admin):
    client = signed_in(admin)
    client.raise_request_exception = False
    return client


@pytest.fixture
def addresses(deadline, admin):
    return urls(deadline, admin, Run.objects.create(last_correction=0))


def test_no_field_of_a_page_breaks_it_or_becomes_markup(client, addresses, deadline):
    forms = forms_of(client, addresses)
    forms += [("get", addresses[name], dict.fromkeys(names, "")) for name, names in UNSHOWN.items()]
    everything = {"everything": deadline.report_id, "query": "", "rows": "", "note": "Seen"}
    forms += [
        ("post", reverse("triage-many"), everything),
        ("post", addresses["promote"], {"reason": ""}),
    ]
    assert len(forms) > 30
    assert not faults(client, forms)


def test_no_parameter_of_the_api_breaks_it(client, deadline):
    forms = [
        (
            "get",
            path.format(id=deadline.report.act_id),
            {each["name"]: "" for each in get["get"]["parameters"] if each["in"] == "query"},
        )
        for path, get in client.get(reverse("api-schema")).json()["paths"].items()
    ]
    assert sum(len(values) for _, _, values in forms) > 20
    assert not faults(client, forms)


def test_no_part_of_an_address_breaks_it(client):
    paths = ["api/acts/{}/", "api/changes/{}/", "api/acts/{}/register/", "first-admin/{}/"]
    paths += ["account/oidc/{}/login/", "account/oidc/{}/login/callback/", "unsubscribe/{}"]
    for path in paths:
        for part in ("%00", "9" * 30, "%3Cb%3E"):
            assert client.get(f"/{path.format(part)}").status_code == 404, (path, part)
