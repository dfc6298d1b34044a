from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from regwatch.acts.models import Act, Event
from regwatch.alerts.subscriptions import subscribe
from regwatch.jobs.report import report
from regwatch.jobs.runner import drain
from tests.site.conftest import ACT, in_days, store


def amended(act):
    store({"20200101": ["Owls may hoot."]}, act)
    return store({"20210101": ["Owls shall not hoot."]}, act, news=True)


def test_the_empty_dashboard_offers_the_example_which_can_be_removed(get, client, reviewer):
    assert client.post(reverse("add-example")).status_code == 403
    client.force_login(reviewer)
    assert "Load the example" in get("/")
    client.post(reverse("add-example"))
    assert "Comparing the versions of 2 acts" in get("/")
    drain(report)
    assert get("/").section("Latest changes").count("Fictional") == 6
    client.post(reverse("remove-example"))
    assert "Nothing is watched yet" in get("/")


def test_a_change_is_new_to_its_subscribers_until_each_has_opened_it(get, client, reader, reviewer):
    mine, _ = amended(ACT), amended("32099R0002")
    for person in (reader, reviewer):
        subscribe(person, mine)
    news = get("/").section("New for me")
    assert "2099/1" in news and "2099/2" not in news
    get(mine.reports.get().get_absolute_url())
    assert "Nothing new" in get("/")
    client.force_login(reviewer)
    assert "1 unread" in get("/")


def test_only_what_was_shown_is_marked_as_read(get, client, reader):
    act = amended(ACT)
    subscribe(reader, act)
    shown = get("/").tree.xpath("//input[@name='event']/@value")
    Event.objects.create(key="late", kind=Event.Kind.CORRIGENDUM, act=act)
    Event.objects.create(key="old", kind=Event.Kind.PENDING, act=act, history=True)
    client.post(reverse("mark-read"), {"event": [*shown, "nonsense"]})
    news = get("/").section("New for me")
    assert "1 unread" in news and "Corrigendum" in news


def test_what_starts_to_apply_is_grouped_by_30_60_and_90_days(get):
    act = store({in_days(n): [f"Owls shall hoot {n} times."] for n in (0, 30, 31, 60, 91)})
    starts = timezone.localdate() + timedelta(days=90)
    Event.objects.create(key="k", kind=Event.Kind.PENDING, act=act, applies_from=starts)
    periods = get("/").texts("//ul[contains(@class, 'coming')]/li")
    assert [period.count("New version") for period in periods] == [1, 2, 0, 1]
    assert "Amended, text pending" in periods[2]


def test_a_dead_scheduler_shows_on_every_page_and_to_outside_monitors(get, client):
    now = timezone.now()
    Act.objects.create(identifier=ACT, source="eu", watched=True, checked=now)
    assert "Answered" in get("/").section("Sources")
    assert "needs attention" not in get(reverse("about"))
    assert client.get("/health").status_code == 200
    Act.objects.update(checked=now - timedelta(hours=4), check_due=now - timedelta(hours=3))
    assert "Overdue" in get("/").section("Sources")
    assert "Monitoring needs attention" in get(reverse("about"))
    assert client.get("/health").status_code == 503


def test_a_stranger_learns_that_checks_fail_but_not_of_which_act(get, client):
    failing = {"problem": "It answered 503.", "failing_since": timezone.now()}
    act = Act.objects.create(identifier=ACT, source="eu", watched=True, **failing)
    assert "1 failing" in get("/").section("Sources")
    assert "Checks have been failing since" in get(reverse("act", args=[act.pk]))
    assert ACT in client.get("/health").json()["problems"][0]
    client.logout()
    answer = client.get("/health")
    assert (answer.status_code, answer.json()) == (503, {"healthy": False})
    assert ACT not in client.get(reverse("account_login"), follow=True).text
