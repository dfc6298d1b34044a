from playwright.sync_api import expect

from tests.review.conftest import admin  # noqa: F401
from tests.review.test_single_sign_on import provider  # noqa: F401


def test_the_strict_policy_lets_a_browser_reach_the_provider(visit, provider):  # noqa: F811
    provider.claims = {"sub": "1", "email": "admin@example.com", "email_verified": True}
    page = visit("/account/login/")
    page.get_by_role("button", name="Continue with single sign-on").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(
        "Nothing is watched yet", timeout=30_000
    )
