"""Every URL, as a stranger and in each role. A new URL fails here until it is given a rule."""

from django.conf import settings
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from regwatch.accounts.models import Token
from regwatch.alerts.models import Email
from regwatch.jobs.discover import follow
from regwatch.jobs.requests import request_upload
from regwatch.review.register import register_of
from regwatch.training.models import Run
from tests.review.acts import signed_in

RANKS = ["stranger", "reader", "reviewer", "admin"]

# The least that someone must be for each URL.
RULES = {
    "stranger": """
        healthz health first-admin unsubscribe account_login account_logout account_inactive
        account_signup account_reset_password account_reset_password_done
        account_reset_password_from_key mfa_authenticate openid_connect_login
        openid_connect_callback socialaccount_login_cancelled socialaccount_login_error""",
    "reader": """
        dashboard mark-read about acts act text history compare compare-versions search
        report report-ready report-export first-labels change change-context change-words
        change-affected triage reviewed register register-updated register-export duty
        since-review delete-upload
        register-opened audit audit-export new-acts unfollow mailbox email subscriptions
        subscription switch-subscription profile tokens revoke-token account_reauthenticate
        account_change_password account_set_password mfa_index mfa_reauthenticate
        mfa_activate_totp mfa_deactivate_totp mfa_view_recovery_codes
        mfa_generate_recovery_codes mfa_download_recovery_codes api-docs api-schema api-register
        api-act-list api-act-detail api-report-list api-report-detail api-change-list
        api-change-detail""",
    "reviewer": """
        watch find-acts import-watchlist check-now unwatch add-example remove-example
        triage-change triage-many correct edit-duty edit-duties
        labelling label-statement corrections export-corrections""",
    "admin": """
        people person person-link person-two-factor deliveries resolve-emails training
        switch-status withdraw-switch promote roll-back discard retrain run run-progress
        cancel-run flips""",
}
LEAST = {name: rank for rank, names in RULES.items() for name in names.split()}
# These have nothing to show in this test: no provider is set, no run has ended, and so on.
ABSENT = {"first-admin", "openid_connect_login", "openid_connect_callback", "flips", "discard"}
ABSENT |= {"mfa_deactivate_totp", "mfa_view_recovery_codes", "mfa_download_recovery_codes"}


def patterns(resolver):
    for each in resolver.url_patterns:
        yield from patterns(each) if isinstance(each, URLResolver) else [each]


def urls(change, user, run):
    """Each URL by name, pointing at things that exist and are the user's own."""
    report = change.report
    email = Email.objects.create(
        user=user, act=report.act, kind="act", state="kept", message_id=user.email
    )
    Token.objects.issue(user, "mine")
    ids = {
        "acts": report.act_id,
        "subscriptions": report.act_id,
        "reports": report.pk,
        "changes": change.pk,
        "texts": report.new_snapshot_id,
        "uploads": request_upload("old", b"", "new", b"", user).pk,
        "duties": register_of(report.act).duties.first().pk,
        "alerts": email.pk,
        "tokens": user.tokens.get().pk,
        "new-acts": follow(user, "eu", "zoos").pk,
        "people": user.pk,
        "models": report.model_id,
        "runs": run.pk,
        "queue": change.new_id,
    }
    others = {"key": "section-1", "suffix": ".csv", "token": email.token, "uidb36": "1"}
    found = {}
    for pattern in patterns(get_resolver()):
        values = {name: others.get(name, "7") for name in pattern.pattern.regex.groupindex}
        if "pk" in values:
            folder = reverse(pattern.name, kwargs=values).partition("/7/")[0].rpartition("/")[2]
            values["pk"] = ids[folder]
        found[pattern.name] = reverse(pattern.name, kwargs=values)
    return found


def verdict(client, method, url):
    session = client.cookies.get(settings.SESSION_COOKIE_NAME)
    session = session and session.value
    with transaction.atomic():
        answer = client.generic(method, url)
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load({settings.SESSION_COOKIE_NAME: session} if session else {})
    to_login = answer.get("Location", "").startswith(f"{reverse('account_login')}?next=")
    return "refused" if to_login or answer.status_code in (401, 403) else answer.status_code


def test_every_url_has_a_rule():
    names = [pattern.name for pattern in patterns(get_resolver())]
    assert sorted(names, key=str) == sorted(LEAST)


def test_every_url_as_each_role_and_as_a_stranger(deadline, reader, reviewer, admin):
    run = Run.objects.create(last_correction=0)
    people = {user.role: user for user in (reader, reviewer, admin)}
    addresses = {rank: urls(deadline, user, run) for rank, user in people.items()}
    wrong = {}
    for rank in RANKS:
        client = signed_in(people[rank]) if rank in people else Client()
        for name, url in addresses.get(rank, addresses["reader"]).items():
            got = {verdict(client, method, url) for method in ("GET", "POST")}
            if RANKS.index(rank) < RANKS.index(LEAST[name]):
                right = got - {405} == {"refused"}
            else:
                right = got <= {200, 204, 302, 400, 405, *([404] if name in ABSENT else [])}
                right = right or (name == "socialaccount_login_error" and got <= {"refused", 405})
                right = right and got != {405}
            if not right:
                wrong[rank, name] = got
    assert not wrong


def test_no_other_site_can_post_in_a_signed_in_persons_name(deadline, admin):
    client = Client(enforce_csrf_checks=True)
    client.force_login(admin)
    addresses = urls(deadline, admin, Run.objects.create(last_correction=0))
    unguarded = {
        name for name, url in addresses.items() if verdict(client, "POST", url) != "refused"
    }
    # Mail programs post to it, with a secret of its own.
    assert unguarded == {"unsubscribe"}
