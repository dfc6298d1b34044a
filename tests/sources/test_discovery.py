import pytest
from django.utils import timezone

from regwatch.acts.models import Search
from regwatch.alerts.models import Delivery
from regwatch.alerts.subscriptions import unfollow
from regwatch.jobs.discover import Findings, InvalidSearch, find, follow
from regwatch.jobs.health import health
from regwatch.jobs.round import run_round
from regwatch.jobs.watch import identify
from tests.sources.conftest import EU_ACT, events, publish


def test_a_common_name_needs_no_publisher(publishers, eurlex, uk):
    assert identify(" gdpr ") == find("the GDPR").acts[0].act == "32016R0679"
    assert identify("MiFID-II") == "32014L0065"
    assert eurlex.requests == uk.requests == []


def test_titles_are_looked_up_at_whichever_publisher_answers(publishers, eurlex, uk):
    publish(eurlex, EU_ACT, 0)
    uk.add_item("ukpga/2099/3", "Zoos Act 2099", "2020-01-01")
    assert [found.act for found in find("“zoos”").acts] == [EU_ACT, "ukpga/2099/3"]
    eurlex.misbehave("503")
    findings = find("zoos")
    assert [found.act for found in findings.acts] == ["ukpga/2099/3"]
    assert "EUR-Lex" in findings.problems[0]


def test_followers_hear_once_of_acts_that_appear_later(publishers, eurlex, uk, reader, admin):
    today = str(timezone.localdate())
    publish(eurlex, EU_ACT, 0)
    eurlex.add_work("32099R0010", "On aviaries", today, subject=(7, "bird"), under=EU_ACT)
    follow(reader, "eu", subject="bird")
    follow(reader, "eu", under="CELEX:" + EU_ACT)
    follow(reader, "eu", words="Aviaries")
    follow(reader, "uk", words="aviaries")
    run_round()
    assert events() == []

    eurlex.add_work("32099R0011", "On perches", today, subject=(7, "bird"))
    eurlex.add_work("32099R0012", "On fences", today, under=EU_ACT)
    eurlex.add_work("32099R0013", "On heated aviaries", today)
    eurlex.add_work("32099R0014", "On bread", today)
    uk.add_item("uksi/2099/8", "The Aviaries Order", today)
    run_round()
    run_round()
    assert sorted(Delivery.objects.values_list("event__instrument", "user")) == [
        (act, reader.pk) for act in ("32099R0011", "32099R0012", "32099R0013", "uksi/2099/8")
    ]


def test_a_search_that_cannot_work_says_so(publishers, reader):
    search = follow(reader, "eu", subject="birdz")
    for _ in range(4):
        assert "no EuroVoc subject" in run_round().problems[0]
    assert (events(), health().healthy) == (["failing"], False)
    unfollow(reader, search)
    assert not Search.objects.exists()
    assert health().healthy


def test_a_search_of_the_greatest_length_is_taken(reader):
    assert follow(reader, "eu", words="a" * 200).words == "a" * 200


def test_what_is_typed_is_only_ever_searched_for(publishers, eurlex, uk):
    typed = "zoos\\ }} #\r\n&page=2 <b> {0} %s"
    publish(eurlex, EU_ACT, 0)
    assert find(typed) == Findings([], [])
    assert uk.requests[-1].query == {"title": " ".join(typed.split()), "results-count": "20"}


@pytest.mark.parametrize(
    "conditions",
    [
        {"source": "eu", "words": " - "},
        {"source": "eu", "words": "a" * 201},
        {"source": "eu", "under": "ukpga/2099/1"},
        {"source": "uk", "subject": "bird"},
    ],
)
def test_an_impossible_search_is_refused(reader, conditions):
    with pytest.raises(InvalidSearch):
        follow(reader, **conditions)
