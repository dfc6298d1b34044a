"""These run on SQLite, and on PostgreSQL when DATABASE_URL is set."""

import pytest
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from regwatch.web.search import results
from regwatch.web.search.acts import citation
from tests.site.conftest import in_days, store
from tests.standins.invented import text

URL = "/search/"
HITS = "//ul[contains(@class, 'hits')]/li//b"


@pytest.fixture
def zoo(db):
    rules = [
        "A keeper shall notify each escape to the inspector.",
        "A keeper shall not feed a sea-lion from Côte Sauvage.",
        "The inspector shall apply Directive 2098/12/EU, but not to a lion at sea.",
    ]
    return store(
        {
            "20200101": [*rules, "Zebras shall be counted."],
            "20210101": rules,
            in_days(5): ["A keeper shall notify each escape to the mayor.", *rules[1:]],
        }
    )


@pytest.mark.parametrize(
    ("query", "articles"),
    [
        ("ESCAPES notified", [1]),
        ("keeper inspector", [1]),
        ("shall not", [2, 3]),
        ('"shall not"', [2]),
        ("“shall not”", [2]),
        ("sea-lion", [2]),
        ("cote", [2]),
        ("2098/12", [3]),
        ("mayor", [1]),  # in a future version
        ("zebras", []),  # repealed
    ],
)
def test_words_and_phrases_find_provisions(get, zoo, query, articles):
    assert sorted(get(URL, q=query).texts(HITS)) == [f"Article {n}" for n in articles]


def test_repealed_words_are_found_among_the_changes(get, zoo):
    page = get(URL + get(URL, q="zebra").link("Changes"))
    assert page.texts("//mark") == ["Zebras"]
    assert get(page.link("Article 4")).texts("//del") == ["Zebras shall be counted."]


def test_a_search_can_be_kept_to_one_act(get, zoo):
    other = store({"20200101": ["Owls may hoot.", "An owl shall not escape."]}, "32099R0002")
    assert len(get(URL, q="escape").texts(HITS)) == 2
    assert get(URL, q="escape", act=other.pk).texts(HITS) == ["Article 2"]
    assert "Owls may hoot" in get(URL, q="art 1", act=other.pk).texts("//div[@class='labelled']")[0]


def test_results_that_are_cut_short_say_so(get, zoo, monkeypatch):
    assert "only some of them" not in get(URL, q="shall")
    monkeypatch.setattr(results, "MOST", 2)
    assert "only some of them" in get(URL, q="shall")


@pytest.mark.parametrize(
    ("query", "key", "name"),
    [
        ("article 33 GDPR", "article-33", "GDPR"),
        ("GDPR, Art.33(1)(a)", "article-33", "GDPR"),
        (
            "Article 69a of Regulation (EU) No 600/2014",
            "article-69a",
            "Regulation (EU) No 600/2014",
        ),
        ("art 5 regulation 2016/679", "article-5", "regulation 2016/679"),
        ("Annex II to the AMLD", "annex-ii", "AMLD"),
        ("s17A DPA 2018", "section-17a", "DPA 2018"),
        ("reg 5 of the Zoos Regulations 2099", "regulation-5", "Zoos Regulations 2099"),
        ("paragraph 3 of Schedule 2 to the DPA 2018", "schedule-2-paragraph-3", "DPA 2018"),
        ("article 4 paragraph 2 MiFIR", "article-4", "MiFIR"),
        ("article 3 32016R0679", "article-3", "32016R0679"),
        ("keeper's 30 days", "", "keeper's 30 days"),
        ("six rules", "", "six rules"),
    ],
)
def test_a_citation_is_read_as_lawyers_write_it(query, key, name):
    assert citation(query) == (key, name)


def test_a_citation_opens_the_provision_as_it_stands_today(get):
    sentences = {"20200101": "Once.", "20210101": "Now.", in_days(9): "One day."}
    store({day: ["Owls may hoot.", words] for day, words in sentences.items()}, "32016R0679")
    for query in ("article 2 GDPR", "Art. 2 of Regulation (EU) 2016/679"):
        assert get(URL, q=query).texts("//div[@class='labelled']/p") == ["Now."]


def test_an_act_is_found_by_its_title(get):
    act = store({"": text("ukpga/2099/1", "enacted", ["Owls may hoot."])}, "ukpga/2099/1")
    assert get(URL, q="zoos act").link("Zoos Act") == reverse("act", args=[act.pk])
    assert "This is the current text" in get(URL, q="section 1 of the Zoos Act")


def test_a_query_is_never_taken_for_syntax(get, zoo):
    signs = st.sampled_from(
        [*"\"'*^:-()%_\\&|!<>\0 ", "NEAR", "OR", "NOT", "lion", "art 1", "½", "İ"]
    )

    @settings(max_examples=40)
    @given(st.lists(signs | st.text(max_size=3), max_size=8), st.sampled_from(["text", "changes"]))
    def check(pieces, where):
        assert "Search" in get(URL, q="".join(pieces), **{"in": where})

    check()
    assert get(URL, q="lion OR zebra").texts(HITS) == []
    assert "at most 300 characters" in get(URL, q="x" * 301)
