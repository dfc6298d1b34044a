"""Playwright on the system's Chromium. Without one, these tests skip."""

import os
import shutil
from unittest import mock

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.test import Client
from playwright.sync_api import sync_playwright

DESKTOP = {"width": 1360, "height": 900}
PHONE = {"width": 375, "height": 740}


def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@pytest.fixture(scope="module")
def browser():
    if not chromium():
        pytest.skip("Chromium is not on PATH")
    # Playwright keeps an event loop in this thread, which Django takes for async code.
    with mock.patch.dict(os.environ, DJANGO_ALLOW_ASYNC_UNSAFE="1"), sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium())


@pytest.fixture
def page(browser):
    """A page that fails its test on a script error or a breach of the content security policy."""
    context = browser.new_context(viewport=DESKTOP)
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
    yield page
    context.close()
    assert not faults


@pytest.fixture
def visit(page, live_server):
    """`visit(path, user)` opens a page of the live server, signed in as the user if given."""

    def visit(path, user=None):
        if user:
            client = Client()
            client.force_login(user)
            name = settings.SESSION_COOKIE_NAME
            cookie = {"name": name, "value": client.cookies[name].value, "url": live_server.url}
            page.context.add_cookies([cookie])
        page.goto(live_server.url + path)
        return page

    return visit


def assert_accessible(page):
    """No serious axe finding, and nothing spills sideways at phone width."""
    found = Axe().run(page).response["violations"]
    serious = {
        violation["id"]: [node["html"][:200] for node in violation["nodes"][:3]]
        for violation in found
        if violation["impact"] in ("serious", "critical")
    }
    assert not serious, f"{page.url}: {serious}"
    size = page.viewport_size
    page.set_viewport_size(PHONE)
    width = page.evaluate("document.documentElement.scrollWidth")
    page.set_viewport_size(size)
    assert width <= PHONE["width"], f"{page.url} is {width}px wide on a phone"
