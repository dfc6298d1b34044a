from datetime import date

import pytest
from django.urls import reverse

from regwatch.acts.models import Act, Event, Version
from regwatch.law.titles import cited_as, short_title, subject
from regwatch.web.reading import text
from tests.site.conftest import ACT, store
from tests.standins.invented import formex

LION = "A keeper shall feed each lion twice a day and record the weight of every meal."
OWL = "An inspector may enter the owl house at any reasonable hour of the night."
GATE = "A visitor shall not open a gate that bears a red notice."


@pytest.mark.parametrize(
    ("title", "short", "about"),
    [
        (
            "COMMISSION DELEGATED REGULATION (EU) 2099/7 of 1 May 2099 "
            "on owls (Text with EEA relevance)",
            "Commission Delegated Regulation (EU) 2099/7",
            "on owls",
        ),
        (
            "Directive 2099/3/EC of the European Parliament and of the Council of 2 June 2099 "
            "on zoos and amending Directive 2098/1/EC",
            "Directive 2099/3/EC",
            "on zoos",
        ),
        ("COUNCIL DECISION of 3 May 2099 on bats", "Council Decision of 3 May 2099", "on bats"),
        ("Zoos Regulations 2099", "Zoos Regulations 2099", ""),
    ],
)
def test_a_title_is_split_into_name_and_subject(title, short, about):
    assert (short_title(title), subject(title)) == (short, about)


def test_an_amending_act_is_cited_as_lawyers_cite_it():
    acts = ["32024R0791", "32012R0648", "31995L0046", "ukpga/2025/18", "32019D0001"]
    cited = [
        "Regulation 2024/791",
        "Regulation 648/2012",
        "Directive 95/46",
        "2025 c. 18",
        acts[-1],
    ]
    assert list(map(cited_as, acts)) == cited


def test_the_timeline_holds_versions_and_notices_newest_first(get, example):
    Version.objects.create(act=example, name="v", applies_from=date(2024, 1, 1), state="pdf-only")
    pending = {"kind": Event.Kind.PENDING, "act": example, "instrument": "32099R0009"}
    Event.objects.create(key="open", details={"citations": ["Article 7"]}, **pending)
    Event.objects.create(key="arrived", closed="2025-01-01T00:00Z", **pending)
    entries = get(reverse("act", args=[example.pk])).texts("//ol[@class='timeline']/li")
    wanted = ["Touches Article 7", "Future", "Current", "1 Jul 2024", "PDF only", "earliest text"]
    assert [words in entry for words, entry in zip(wanted, entries, strict=True)] == [True] * 6
    assert "by Regulation 9999/102" in entries[2]


def test_the_chart_counts_duties_in_each_version(get):
    act = store({"20200101": [LION], "20210101": [LION, GATE]})
    cells = get(reverse("act", args=[act.pk])).texts("//details//tbody/tr/*")
    assert cells == ["1 Jan 2020", *"10000", "1 Jan 2021", *"11000"]


def test_an_act_shows_how_far_its_history_has_loaded(get):
    act = Act.objects.create(identifier=ACT, source="eu", watched=True)
    url = reverse("act", args=[act.pk])
    assert "Asking EUR-Lex which versions there are" in get(url)
    assert "No text is held yet" in get(reverse("text", args=[act.pk]))
    store({"20210101": [LION]})
    Version.objects.create(act=act, name=ACT)
    assert "1 of 2 versions" in get(url)


def test_the_list_of_acts_is_filtered_by_name(get, example):
    assert len(get(reverse("acts")).texts("//tbody/tr")) == 2
    (row,) = get(reverse("acts"), q="DRONE parcel").texts("//tbody/tr")
    assert example.identifier in row
    assert "No act here is named like that" in get(reverse("acts"), q="zebra\0")


@pytest.mark.parametrize(
    ("day", "words"),
    [
        ("2024-06-30", "within 30 days"),
        ("2024-07-01", "within 72 hours"),
        ("2000-01-01", "No known version applied on 1 Jan 2000"),
        ("soon", "That is not a date"),
    ],
)
def test_the_text_is_that_of_the_day_asked_for(get, example, day, words):
    assert words in get(reverse("text", args=[example.pk]), date=day)


def test_an_older_text_never_stands_in_for_one_that_is_not_held(get):
    act = store({"20200101": [LION]})
    Version.objects.create(act=act, name="v", applies_from=date(2021, 1, 1), state="no-english")
    page = get(reverse("text", args=[act.pk]), date="2022-01-01")
    assert "No English text yet" in page and LION not in page
    assert "This is not the current text" in get(reverse("text", args=[act.pk]))


def test_the_text_is_labelled_and_warns_of_pending_amendments(get):
    act = store({"20200101": [LION, GATE]})
    Event.objects.create(key="open", kind=Event.Kind.PENDING, act=act)
    page = get(reverse("text", args=[act.pk]), provision="article-2")
    assert page.texts("//div[@class='labelled']") == [f"{GATE}Prohibition"]
    assert "does not yet show 1 pending amendment" in page


def test_paging_the_text_loses_and_repeats_nothing(get, example, monkeypatch):
    url, lines = reverse("text", args=[example.pk]), "//div[@class='labelled']"
    whole = get(url).texts(lines)
    monkeypatch.setattr(text, "PER_PAGE", 4)  # fewer than some provisions hold
    count = int(get(url).texts("//nav[@aria-label='Pages']/a")[-2])
    assert [line for n in range(count) for line in get(url, page=n + 1).texts(lines)] == whole


def test_a_provision_s_history_has_its_changes_and_probabilities(get, example):
    page = get(reverse("history", args=[example.pk, "article-5"]))
    assert page.citations == ["Article 5(2)", "Article 5(1)"]
    first, *_, last = page.texts("//details//tbody/tr/td[1]")
    assert int(first.rstrip("%")) < 65 and int(last.rstrip("%")) > 85


def test_a_long_history_charts_a_sample_and_says_so_but_lists_every_change(get, monkeypatch):
    act = store({"20200101": [f"{LION} {OWL} {GATE}"], "20210101": [f"{LION} {OWL}"]})
    url = reverse("history", args=[act.pk, "article-1"])
    whole = get(url)
    monkeypatch.setattr("regwatch.web.reading.history.MOST_CHARTED", 3)
    sampled = get(url)
    assert "a sample" not in whole
    assert "a sample of one in 2" in sampled
    assert sampled.citations == whole.citations != []


def test_a_history_follows_renumbering(get):
    reworded = OWL.replace("any reasonable", "any")
    act = store(
        {"20200101": [LION, OWL], "20210101": [LION, reworded], "20220101": [LION, GATE, reworded]}
    )
    moved = get(reverse("history", args=[act.pk, "article-3"]))
    assert "First held in the version from 1 Jan 2020" in moved
    assert "reasonable" in "".join(moved.texts("//del"))
    newcomer = get(reverse("history", args=[act.pk, "article-2"]))
    assert "First held in the version from 1 Jan 2022" in newcomer
    assert "owl house" not in newcomer


def test_a_repealed_act_says_so(get):
    stub = formex(ACT, f"0{ACT[1:]}-20210101", [], repealed_by="32099R0002")
    act = store({"20200101": [LION], "20210101": stub})
    assert "The act is repealed" in get(reverse("text", args=[act.pk]))
    assert "The act is repealed" in get(act.reports.get().get_absolute_url())
    assert "no longer in the act" in get(reverse("history", args=[act.pk, "article-1"]))


def test_a_provision_that_a_future_version_removes_is_still_in_the_act(get):
    act = store(
        {"20200101": ["Owls may hoot.", "Bats must sleep."], "20990101": ["Owls may hoot."]}
    )
    page = get(reverse("history", args=[act.pk, "article-2"]))
    assert "leaves the act on 1 Jan 2099" in page and "no longer in the act" not in page
