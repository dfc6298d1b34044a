"""The real queries, on a quick engine and on the one that Cellar runs."""

import json
import re
from datetime import date

import pytest

from regwatch.law.document import Format
from regwatch.sources.contract import Checked, NoticeKind, Place, Search, Watched
from regwatch.sources.errors import BadAnswer, NotFound, Transient
from regwatch.sources.eurlex import listing, sparql
from tests.sources.conftest import EU_ACT, checked, client_of, publish
from tests.standins import EurLexStandIn, invented, virtuoso
from tests.standins.invented import formex
from tests.standins.server import Reply


@pytest.fixture(scope="module")
def virtuoso_server(tmp_path_factory):
    if not virtuoso.INSTALLED:
        pytest.skip("Virtuoso is not installed")
    with virtuoso.running(tmp_path_factory.mktemp("virtuoso")) as server:
        yield server


@pytest.fixture(params=["oxigraph", "virtuoso"])
def cellar(request):
    if request.param == "virtuoso":
        standin = virtuoso.VirtuosoStandIn(*request.getfixturevalue("virtuoso_server"))
    else:
        standin = EurLexStandIn()
        standin.max_rows = virtuoso.MAX_ROWS
    with standin:
        yield standin


def test_only_the_acts_own_versions_are_listed(cellar):
    names = publish(cellar, EU_ACT, 0, 1, 2)
    cellar.publish(EU_ACT, "02099R0001-20990101")
    publish(cellar, "32099R0002", 0, 1)
    found = checked(client_of(cellar), EU_ACT).listing
    assert found.title == "Regulation on zoos"
    assert [(v.id, v.applies_from, v.promised) for v in found.versions] == [
        (names[0], None, True),
        (names[1], date(2020, 1, 8), True),
        (names[2], date(2020, 1, 15), True),
        ("02099R0001-20990101", date(2099, 1, 1), False),
    ]
    assert found.versions[0].published == date(2019, 12, 2)


def test_an_unknown_act_fails_alone(cellar):
    publish(cellar, "32099D0001(01)", 0)
    answers = dict(client_of(cellar).check([Watched("32099D0001"), Watched("32099D0001(01)")]))
    assert isinstance(answers["32099D0001"], NotFound)
    assert answers["32099D0001(01)"].listing.versions[0].id == "32099D0001(01)"


def test_a_result_cut_at_the_row_cap_is_paged_to_its_end(cellar):
    names = publish(cellar, EU_ACT, *range(70))
    other = publish(cellar, "32099R0002", *range(5))
    answers = dict(client_of(cellar).check([Watched(EU_ACT), Watched("32099R0002")]))
    assert [version.id for version in answers[EU_ACT].listing.versions] == names
    assert [version.id for version in answers["32099R0002"].listing.versions] == other
    assert cellar.count("sparql") > 3


def test_a_check_is_quiet_until_a_text_is_touched(cellar):
    publish(cellar, EU_ACT, 0, 1)
    client = client_of(cellar)
    first = checked(client, EU_ACT)
    assert checked(client, EU_ACT, first.marker) == Checked(first.marker)
    publish(cellar, EU_ACT, 1)
    before, after = first.listing.versions, checked(client, EU_ACT, first.marker).listing.versions
    assert before[0].stamp == after[0].stamp
    assert before[1].stamp != after[1].stamp


def test_amendments_corrigenda_and_repeals_say_where_and_from_when(cellar):
    publish(cellar, EU_ACT, 0)
    cellar.relate(
        "32099R0002", "amends", EU_ACT, starts="2030-01-01", places=["AR 8a PA 1 PTA (b)"]
    )
    cellar.relate("32099R0002", "amends", EU_ACT, starts="2031-01-01", places=["AN II PO 3"])
    cellar.relate(f"{EU_ACT}R(01)", "corrects", EU_ACT, adopted="2020-03-04")
    cellar.relate("32099R0003", "repeals", EU_ACT, starts="2040-01-01")
    cellar.relate("32099R0004", "repeals", EU_ACT, starts="2035-01-01", places=["AR 2"])
    notices = checked(client_of(cellar), EU_ACT).listing.notices
    assert {(n.kind, n.instrument, n.applies_from, n.places) for n in notices} == {
        ("amendment", "32099R0002", date(2030, 1, 1), (Place("article-8a", "Article 8a(1)(b)"),)),
        ("amendment", "32099R0002", date(2031, 1, 1), (Place("annex-ii", "Annex II, point 3"),)),
        ("corrigendum", f"{EU_ACT}R(01)", None, ()),
        ("repeal", "32099R0003", date(2040, 1, 1), ()),
        ("amendment", "32099R0004", date(2035, 1, 1), (Place("article-2", "Article 2"),)),
    }
    corrigendum = next(n for n in notices if n.kind is NoticeKind.CORRIGENDUM)
    assert (corrigendum.adopted, corrigendum.title[:24]) == (
        date(2020, 3, 4),
        "Instrument that corrects",
    )


def test_acts_are_found_by_title_subject_and_parent(cellar):
    publish(cellar, EU_ACT, 0, 1)
    cellar.add_work("32099R0010", "Rules on Café terraces", "2026-05-01", subject=(77, "catering"))
    cellar.add_work("32099R0011", "Rules on cafeterias", "2020-05-01", subject=(77, "catering"))
    cellar.add_work("32099R0012", 'Fences of "zoos"', "2026-06-01", under=EU_ACT)
    cellar.add_work("52099PC0001", "Proposal on zoos", "2026-06-01", under=EU_ACT)

    def found(**conditions):
        return [each.act for each in client_of(cellar).search(Search(**conditions), 20)]

    assert found(words="ZOOS") == ["32099R0012", EU_ACT]
    assert found(words="terraces café") == found(words="café") == ["32099R0010"]
    assert found(words='"zoos"') == found(under=EU_ACT) == ["32099R0012"]
    assert found(subject="77") == found(subject="Catering") == ["32099R0010", "32099R0011"]
    assert found(subject="catering", since=date(2026, 1, 1)) == ["32099R0010"]
    assert found(subject="catering", since=date(2027, 1, 1)) == []
    for subject in ("katering", 'a" } \\u0022 \\', "100%\n#"):
        with pytest.raises(NotFound, match="no EuroVoc subject"):
            found(subject=subject)


def test_a_quiet_check_of_a_thousand_acts_takes_twenty_requests(eurlex):
    acts = [f"32099R{number:04}" for number in range(1000)]
    for act in acts:
        eurlex.publish(act, f"0{act[1:]}-20200101")
    client = client_of(eurlex)
    markers = [Watched(act, answer.marker) for act, answer in client.check([*map(Watched, acts)])]
    eurlex.requests.clear()
    assert [answer.listing for _, answer in client.check(markers)] == [None] * 1000
    assert len(eurlex.requests) == eurlex.count("sparql") == 20


def test_a_partial_result_after_a_time_out_is_a_failure(eurlex):
    empty = json.dumps({"results": {"bindings": []}}).encode()
    eurlex.misbehave(Reply(200, empty, {"X-SQL-State": "S1TAT"}))
    assert isinstance(checked(client_of(eurlex), EU_ACT), Transient)


def test_another_version_is_not_taken_for_the_one_asked(eurlex):
    (_, (_, first), (second, _)) = invented(EU_ACT, 3).items()
    eurlex.publish(EU_ACT, second, first)
    with pytest.raises(BadAnswer, match="another version"):
        client_of(eurlex).fetch(EU_ACT, second, Format.FORMEX)


def test_captured_results_are_read(eurlex, corpus):
    sizes = {}
    for file in (corpus / "eu/sparql").iterdir():
        eurlex.misbehave(Reply(200, file.read_bytes()), times=1)
        sizes[file.stem] = len(sparql.select(client_of(eurlex).http, "SELECT * {}"))
    assert (sizes["empty-result"], sizes["metadata-32016R0679"]) == (0, 4)


def test_captured_pages_without_law_are_refused(eurlex, corpus):
    files = [*(corpus / "eu/not-a-law").iterdir(), *(corpus / "eu/http").iterdir()]
    for file in files:
        eurlex.misbehave(Reply(200, file.read_bytes()), times=1)
        with pytest.raises(Transient):
            client_of(eurlex).fetch("31965R0019", "01965R0019-19990618", Format.HTML)


def test_every_captured_location_is_cited(corpus):
    notice = (corpus / "eu/notices/32022R2554.work.rdf").read_text(encoding="utf-8")
    locations = re.findall(r"modified_location>(\{[^<]+)<", notice)
    places = [place for location in locations for place in listing._place(location)]
    assert len(places) == len(locations) > 200
    assert all(re.fullmatch(r"|article-\d+[a-z]*|annex(-[ivx]+)?", p.provision) for p in places)


def test_a_decision_whose_number_is_not_its_celex_number_is_accepted(eurlex):
    text = formex("32099R0774", "32099R0774", ["A bank shall report."])
    for act in ("32099D0010", "32099R0010"):
        eurlex.publish(act, act, text.replace(b"Regulation", b"Decision"))
    assert client_of(eurlex).fetch("32099D0010", "32099D0010", Format.FORMEX).document.provisions
    with pytest.raises(BadAnswer, match="another act"):
        client_of(eurlex).fetch("32099R0010", "32099R0010", Format.FORMEX)


def test_an_article_of_a_treaty_is_a_whole_work(eurlex, corpus):
    html = (corpus / "eu/acts/12016E114/12016E114.xhtml").read_bytes()
    eurlex.publish("12016E114", "12016E114", html=html)
    assert client_of(eurlex).fetch("12016E114", "12016E114", Format.HTML).document.provisions
