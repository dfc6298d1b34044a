"""A lawyer's week: invited, scanning, triaging, assessing, sending a table, being audited."""

import re

import docx
from playwright.sync_api import expect

from regwatch import example
from regwatch.accounts.links import add_person
from regwatch.jobs.register import open_register, update_register
from regwatch.jobs.runner import drain
from regwatch.review.models import Triage
from regwatch.review.triage import decide
from tests.browser.conftest import PHONE, assert_accessible
from tests.conftest import PASSWORD
from tests.review.acts import store

ACT = "32099R0001"
TEXTS = list(example.eu_versions(ACT).values())


def menu(page, link):
    page.get_by_text("Account", exact=True).click()
    page.get_by_role("link", name=link).click()


def test_the_whole_week(visit, admin):
    # The admin invites her, and she chooses a password.
    page = visit("/people/", admin)
    page.get_by_label("Name").fill("Ada Okafor")
    page.get_by_label("Email").fill("ada@example.com")
    assert_accessible(page)
    page.get_by_role("button", name="Invite").click()
    link = re.sub(r"^http://[^/]+", "", page.locator("#link").inner_text())
    page.context.clear_cookies()
    visit(link)
    assert_accessible(page)
    for field in page.locator("[type=password]").all():
        field.fill("a passphrase of her own")
    page.get_by_role("button", name="Save and sign in").click()

    # She brings her watchlist, and takes charge of a duty in the register.
    visit("/watch/")
    page.get_by_label("Paste a list").fill(f"{ACT}\nGDPR\nthe pesticides one")
    assert_accessible(page)
    page.get_by_role("button", name="Import the list").click()
    expect(page.get_by_role("status")).to_contain_text("2 newly watched, 0 watched already, 1 not")
    assert_accessible(page)
    act = store(TEXTS[0]).act
    store(TEXTS[1])
    visit(f"/acts/{act.pk}/")
    page.get_by_role("button", name="Mark as reviewed").click()
    page.get_by_role("link", name="Register").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    drain(open_register)
    page.get_by_label("Select all on this page").check()
    bulk = page.locator("#bulk")
    bulk.get_by_label("Status").select_option("Reviewed")
    bulk.get_by_label("Our control").fill("OPS-7")
    assert_accessible(page)
    bulk.get_by_role("button").click()
    expect(page.get_by_role("status")).to_contain_text("Saved")

    # The law changes. On Monday she triages from the keyboard.
    store(TEXTS[2], news=True)
    visit("/")
    assert_accessible(page)
    page.get_by_role("link", name="unfinished").click()
    page.wait_for_url("**/triage/")
    changes = page.locator("[data-change]")
    first, second, third = (changes.nth(n) for n in range(3))
    page.keyboard.press("j")
    page.keyboard.press("n")
    expect(first.locator(".state")).to_contain_text("No action needed")
    expect(second).to_be_focused()
    page.keyboard.press("m")
    expect(second.locator(".state")).to_contain_text("Ada Okafor")
    page.keyboard.press("e")
    expect(second.get_by_label("Status")).to_be_focused()
    second.get_by_label("Status").select_option("Action needed")
    second.get_by_label("Due").fill("2020-02-03")
    second.get_by_label("Add a note").press_sequentially("Ask Ops, kindly")
    assert_accessible(page)

    # A colleague gets to the same change first, and neither loses a word.
    decide({int(second.get_attribute("data-change")): 1}, {"status": "assessing"}, "Reading", admin)
    page.keyboard.press("Control+Enter")
    expect(second.get_by_role("alert")).to_contain_text("Admin set the status to “Assessing”")
    expect(second.locator(".note")).to_contain_text(["Reading", "Ask Ops, kindly"])
    second.get_by_role("button", name="Cancel").click()
    for key in "jxjx":
        page.keyboard.press(key)
    expect(third.get_by_role("checkbox")).to_be_checked()
    bulk.get_by_label("Status").select_option("Done")
    bulk.get_by_role("button", name="Apply to 2 selected").click()
    expect(page.get_by_role("status")).to_have_text("Triaged 2 changes.")
    assert Triage.objects.filter(status="done").count() == 2

    # Midweek, on her phone, she assesses what is overdue and corrects its label.
    page.set_viewport_size(PHONE)
    visit("/")
    page.get_by_role("link", name="1 overdue").click()
    page.wait_for_url("**status=overdue")
    changes.get_by_role("link", name="Triage").click()
    changes.locator(".editor").get_by_label("Add a note").fill("Not saved yet")
    changes.locator("[name=rows]").check()
    bulk.get_by_label("Add a note").fill("Nor is this")
    changes.get_by_role("button", name="Right").last.click()
    expect(changes.locator("header")).to_contain_text("Right, corrected")
    expect(changes.locator(".editor").get_by_label("Add a note")).to_have_value("Not saved yet")
    expect(bulk).to_be_visible()
    expect(bulk.get_by_label("Add a note")).to_have_value("Nor is this")
    changes.get_by_role("button", name="Save").click()
    expect(changes.locator(".note").last).to_contain_text("Not saved yet")
    drain(update_register)

    # The register has reopened what was reworded, and she signs one entry off again.
    visit("/")
    page.get_by_role("listitem").filter(has_text="reopened").get_by_role("link").click()
    page.wait_for_url("**show=reopened")
    reworded = page.locator("[data-duty]", has=page.locator("ins")).first
    duty = page.locator(f"#{reworded.get_attribute('id')}")
    expect(duty).to_contain_text("OPS-7")
    duty.focus()
    page.keyboard.press("d")
    expect(duty.locator(".state")).to_contain_text("Reviewed")
    duty.get_by_role("heading").get_by_role("link").click()
    expect(page.locator(".trail")).to_contain_text("Status: Reopened → Reviewed.")
    assert_accessible(page)

    # She sends the business what changed since her last review, in Word.
    page.get_by_role("link", name="Timeline").click()
    page.get_by_role("button", name="Since my last review").click()
    page.get_by_text("Export", exact=True).click()
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Word").click()
    assert docx.Document(download.value.path()).element.xpath("//w:ins")

    # The auditor asks what she decided.
    menu(page, "Audit trail")
    page.get_by_label("By (email)").fill("ada@")
    page.get_by_label("Topic").select_option("Triage")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".trail")).to_contain_text("Note: Ask Ops, kindly")
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert "Status: Open → No action needed." in download.value.path().read_text("utf-8-sig")


def test_the_pages_of_ones_own_account(visit):
    admin = add_person("admin@example.com", "Admin", "admin", PASSWORD)
    page = visit("/account/login/")
    assert_accessible(page)
    page.get_by_label("Email").fill(admin.email)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_text("Account", exact=True)).to_be_visible()
    visit("/account/2fa/totp/activate/").locator("[type=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("main").get_by_role("img")).to_have_js_property("complete", True)
    assert_accessible(page)
    for path in ("account/", "watch/new-acts/", "api/"):
        assert_accessible(visit(f"/{path}"))
    visit("/account/tokens/").get_by_label("What the token is for").fill("GRC")
    page.get_by_role("button", name="Make a token").click()
    assert_accessible(page)
