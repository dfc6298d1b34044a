import pytest
from django.urls import reverse

from classifier import LABELS
from regwatch.jobs.corrections import correct
from regwatch.jobs.models import Job
from regwatch.jobs.requests import explain
from regwatch.jobs.runner import drain
from regwatch.labels.models import Prediction
from regwatch.reports.labelling import relabel
from regwatch.web.reading.cards import PER_PAGE
from tests.site.conftest import Page, store

SUSPEND = "//article[.//h3 = 'Article 5(2)']"


def test_a_report_shows_every_change_under_its_summary(get, amendment):
    page = get(amendment.get_absolute_url())
    assert len(page.citations) == amendment.change_count
    assert "1 prohibition added" in page.texts("//p[@class='headline']")[0]
    assert "Applies from1 Oct 2025" in page
    assert "Amended by Regulation 9999/102" in page
    assert "1 obligation added; 1 prohibition added; 1 right added" in page.section(
        "Article 5a Cameras Added"
    )


def test_a_change_shows_its_redline_labels_and_shift(get, amendment):
    page = get(amendment.get_absolute_url())
    assert (page.texts(f"{SUSPEND}//del"), page.texts(f"{SUSPEND}//ins")) == (["may"], ["shall"])
    before, after = page.texts(f"{SUSPEND}/header/span[contains(@class, 'badge')]")
    assert after == "Obligation" != before
    row = amendment.changes.get(citation="Article 5(2)")
    shares = [
        f"{Prediction.objects.get(fingerprint=side.fingerprint).probabilities['obligation']:.0%}"
        for side in (row.old, row.new)
    ]
    bars = f"{SUSPEND}//div[@class='obligation']//rect[not(@class='track')]/@width"
    assert page.tree.xpath(bars) == shares


def test_side_by_side_gives_each_text_whole(get, amendment):
    page = get(amendment.get_absolute_url(), view="side")
    row = amendment.changes.get(citation="Article 5(2)")
    assert page.texts(f"{SUSPEND}//div[@data-side]") == [f"2. {row.old.text}", f"2. {row.new.text}"]


@pytest.mark.parametrize(
    ("query", "citations"),
    [
        ({"label": "right"}, ["Article 5a(3)"]),
        ({"kind": "removed"}, ["Article 3(3)"]),
        ({"signal": "modal"}, ["Article 5(2)"]),
        ({"provision": "article-3"}, ["Article 3(2)", "Article 3(3)"]),
        ({"kind": "modified", "shift": "50"}, ["Article 5(2)"]),
        ({"kind": "commenced"}, []),
    ],
)
def test_filters_narrow_the_changes_and_say_so(get, amendment, query, citations):
    page = get(amendment.get_absolute_url(), **query)
    assert page.citations == citations
    assert f"out of {amendment.change_count}" in page


def test_a_mangled_link_hides_nothing(get, amendment):
    page = get(amendment.get_absolute_url(), label="x", shift="-", page="z", provision="\0")
    assert len(page.citations) == amendment.change_count


def test_duties_can_come_first(get, amendment):
    cited = get(amendment.get_absolute_url(), order="weight").citations
    assert len(cited) == amendment.change_count
    assert cited.index("Article 5a(1)") < cited.index("Article 3(2)") < cited.index("Article 2(2)")


def test_a_long_report_is_paged_and_loses_nothing(get):
    rules = [f"A keeper shall feed animal number {n}." for n in range(PER_PAGE + 11)]
    url = store({"20200101": rules[:1], "20210101": rules}).reports.get().get_absolute_url()
    first = get(url)
    assert len(first.citations) == PER_PAGE
    assert first.link(f"Article {len(rules)}").startswith("?page=2#")
    assert first.citations + get(url, page=2).citations == get(url, page="all").citations
    assert len(get(url, page="all").citations) == len(rules) - 1


def test_the_map_puts_a_removed_provision_where_it_stood(get):
    rules = ["A keeper shall feed each lion.", "Owls may hoot.", "Gates shall not be left open."]
    report = store({"20200101": rules, "20210101": rules[:2]}).reports.get()
    page = get(report.get_absolute_url())
    (x,) = page.tree.xpath("//figure//a[starts-with(title, 'Article 3')]/rect[1]/@x")
    assert float(x.rstrip("%")) > 66


def test_a_correction_and_a_doubt_are_put_in_words(get, amendment, reviewer):
    corrected, doubted = (amendment.changes.get(citation=f"Article 5a({n})").new for n in (1, 2))
    correct({corrected: "power"}, reviewer)
    Prediction.objects.filter(fingerprint=doubted.fingerprint).update(uncertain=True)
    page = get(amendment.get_absolute_url(), provision="article-5a")
    assert "Power, corrected" in page
    assert "Prohibition, uncertain" in page


def test_a_change_has_a_link_of_its_own(get, amendment):
    row = amendment.changes.get(citation="Article 3(2)")
    page = get(row.get_absolute_url())
    assert page.citations == ["Article 3(2)"]
    assert get(page.link("Next")).citations == ["Article 3(3)"]


@pytest.mark.parametrize(
    ("citation", "marked", "neighbour"),
    [
        ("Article 5(2)", "shall suspend", "within 72 hours"),
        ("Article 3(3)", "fewer than five drones", "EUR 500"),  # removed: as it stood
    ],
)
def test_context_marks_the_statement_among_its_neighbours(
    get, amendment, citation, marked, neighbour
):
    page = get(reverse("change-context", args=[amendment.changes.get(citation=citation).pk]))
    assert marked in page.texts("//main//p[@aria-current]")[0]
    assert neighbour in page


def test_a_statement_that_left_is_shown_in_the_provision_as_it_stood(get):
    lion = "A keeper shall feed each lion twice a day and record the weight of every meal."
    owl, gate = "An inspector may enter the owl house.", "Gates shall be painted red each spring."
    act = store({"20200101": [owl, f"{gate} {lion}"], "20210101": [f"{owl} {lion}", gate]})
    left = act.reports.get().changes.get(moved_to="article-1")
    page = get(reverse("change-context", args=[left.pk]))
    assert page.texts("//main//p[contains(@class, 'line')]") == [gate, lion]


def test_a_changed_definition_lists_the_duties_that_use_it(get, amendment):
    page = get(get(amendment.get_absolute_url()).link("this term"))
    assert "shall report a serious incident" in page


def test_the_words_behind_a_label_come_from_a_job(get, client, amendment):
    url = reverse("change-words", args=[amendment.changes.get(citation="Article 5(2)").pk])
    waiting = Page(client.get(url, headers={"HX-Request": "true"}))
    assert "weighing each word" in waiting and waiting.tree.get("hx-get") == url
    Job.objects.filter(task=explain.name).update(error="Out of memory")
    assert "could not be weighed" in get(url)
    drain(explain)
    assert "shall" in get(url).texts("//p[contains(@class, 'law')]/mark[@class='strong']")


def test_a_superseded_report_says_so(get):
    act = store({"20200101": ["Owls may hoot."], "20220101": ["Owls shall not hoot."]})
    spanning = act.reports.get()
    store({"20210101": ["Owls shall hoot."]})
    assert "This report is superseded" in get(spanning.get_absolute_url())


def test_a_report_with_no_change_says_so(get):
    act = store({"20200101": ["Owls may hoot."], "20210101": ["Owls may hoot."]})
    assert "The two texts say the same" in get(act.reports.get().get_absolute_url())


def test_a_possible_duty_says_so_and_follows_the_sure_ones(get):
    kept, added = "Owls may hoot.", ["Bats sleep by day.", "A keeper shall lock each gate."]
    report = store({"20200101": [kept], "20210101": [kept, *added]}).reports.get()
    shares = dict.fromkeys(LABELS, 0) | {"none": 0.6, "obligation": 0.4}
    doubt = {"label": "none", "probabilities": shares, "duty": True}
    Prediction.objects.filter(fingerprint=report.changes.first().new.fingerprint).update(**doubt)
    relabel(report)
    page = get(report.get_absolute_url(), order="weight")
    assert page.citations == ["Article 3", "Article 2"]
    assert page.texts("//article[.//span = 'Possibly a duty']//h3") == ["Article 2"]
