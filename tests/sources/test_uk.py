from datetime import date, timedelta

import pytest

from regwatch.law.document import Format
from regwatch.sources.contract import Checked, Place, Search, Watched
from regwatch.sources.errors import BadAnswer, NotFound, PdfOnly
from regwatch.sources.http import Answer
from regwatch.sources.uk import log, metadata, xml
from regwatch.sources.uk.client import FEW_ACTS, SECOND_OPINIONS
from tests.sources.conftest import UK_ACT, RecordedPace, checked, client_of, publish
from tests.standins.invented import clml
from tests.standins.server import Reply


def names(answer):
    return {version.id for version in answer.listing.versions}


def poll(uk, client, markers):
    """The acts that were listed."""
    uk.requests.clear()
    answers = dict(client.check([Watched(*each) for each in markers.items()]))
    markers.update({act: answer.marker for act, answer in answers.items()})
    return [act for act, answer in answers.items() if answer.listing]


def test_an_act_never_revised_lists_its_original(uk):
    uk.publish("uksi/2099/1", "made", clml("uksi/2099/1", "made", ["A keeper must wash."]))
    assert names(checked(client_of(uk), "uksi/2099/1")) == {"made"}


def test_a_quiet_check_reads_one_page_of_the_log_and_no_document(uk):
    publish(uk, UK_ACT, 0, 1)
    client = client_of(uk)
    marker = checked(client, UK_ACT).marker
    uk.requests.clear()
    assert checked(client, UK_ACT, marker) == Checked(marker)
    assert [request.kind for request in uk.requests] == ["log", "metadata"]


def test_a_burst_is_followed_past_the_malformed_next_link(uk):
    publish(uk, UK_ACT, *range(45))
    client = client_of(uk)
    marker = checked(client, UK_ACT).marker
    touched = publish(uk, UK_ACT, 45, *range(1, 45))
    versions = checked(client, UK_ACT, marker).listing.versions
    assert {version.id for version in versions if version.stamp} == set(touched)


def test_many_acts_share_the_whole_log_and_catch_up_after_downtime(uk):
    acts = [f"ukpga/2099/{number}" for number in range(1, 31)]
    for act in acts:
        publish(uk, act, 0)
    client = client_of(uk)
    markers = dict.fromkeys(acts, "")
    assert poll(uk, client, markers) == acts
    assert poll(uk, client, markers) == []
    assert len(uk.requests) == 1

    for noise, most_requests in ((100, 7), (2000, 62)):
        publish(uk, acts[3], 1)
        for _ in range(noise):
            uk.log("uksi/2099/7", "")
        assert poll(uk, client, markers) == [acts[3]]
        assert uk.count("document") == 1
        assert len(uk.requests) <= most_requests


def test_many_acts_take_turns_for_a_second_opinion_on_a_log_that_lags(uk, monkeypatch):
    acts = [f"ukpga/2099/{number}" for number in range(1, 3 * SECOND_OPINIONS + 1)]
    for act in acts:
        publish(uk, act, 0)
    client, markers = client_of(uk), dict.fromkeys(acts, "")
    poll(uk, client, markers)
    uk.publish(acts[-1], "2021-01-01", clml(acts[-1], "2021-01-01", ["Wash."]), logged=False)
    monkeypatch.setattr("regwatch.sources.uk.client.CACHED_FOR", timedelta())
    for listed in ([], [], [acts[-1]], []):
        assert poll(uk, client, markers) == listed
        assert (uk.count("metadata"), uk.count("document")) == (SECOND_OPINIONS, len(listed))


@pytest.mark.parametrize(("acts", "logs", "metadata"), [(FEW_ACTS, 10, 10), (FEW_ACTS + 1, 1, 0)])
def test_more_than_a_few_acts_share_one_log(uk, acts, logs, metadata):
    markers = {f"ukpga/2099/{number}": "" for number in range(1, acts + 1)}
    for act in markers:
        publish(uk, act, 0)
    client = client_of(uk)
    poll(uk, client, markers)
    assert poll(uk, client, markers) == []
    assert (uk.count("log"), uk.count("metadata")) == (logs, metadata)


def test_a_marker_of_the_first_release_is_read():
    marker = log.Marker.read("2026-01-01T00:00:00+00:00 2020-01-08 enacted")
    assert (marker.time.year, marker.versions) == (2026, {"2020-01-08", "enacted"})
    assert log.Marker.read(str(marker)) == marker


def test_a_version_that_the_cached_document_lacks_is_taken_from_the_log(uk):
    uk.cached[UK_ACT] = publish(uk, UK_ACT, 0, 1)
    client = client_of(uk)
    marker = checked(client, UK_ACT).marker
    (new,) = publish(uk, UK_ACT, 2)
    answer = checked(client, UK_ACT, marker)
    assert new in names(answer)
    assert answer.listing.settles_in > 3600


def test_a_broken_log_fails_a_quiet_check_but_not_a_sweep(uk):
    publish(uk, UK_ACT, 0)
    client = client_of(uk)
    marker = checked(client, UK_ACT).marker
    (new,) = publish(uk, UK_ACT, 1)
    uk.misbehave("no-law", on="log")
    assert isinstance(checked(client, UK_ACT, marker), BadAnswer)
    assert new in names(checked(client, UK_ACT, marker, relist=True))


def test_effects_are_grouped_by_instrument_and_date(uk):
    publish(uk, UK_ACT, 0)
    order = "uksi/2099/5"
    uk.set_effects(
        UK_ACT,
        (order, 1, "2030-01-01"),
        (order, 2, "2030-01-01"),
        (order, 3, None),
        ("ukpga/2099/9", None, "2040-01-01"),
    )
    notices = checked(client_of(uk), UK_ACT).listing.notices
    assert [(n.kind, n.applies_from, n.places) for n in notices] == [
        (
            "amendment",
            date(2030, 1, 1),
            (Place("section-1", "s. 1(1)"), Place("section-2", "s. 2(1)")),
        ),
        ("amendment", None, (Place("section-3", "s. 3(1)"),)),
        ("repeal", date(2040, 1, 1), ()),
    ]


def test_the_version_served_must_be_the_one_asked_for(uk):
    publish(uk, UK_ACT, 0, 1)
    with pytest.raises(BadAnswer, match="another version"):
        client_of(uk).fetch(UK_ACT, "2021-01-01", Format.CLML)
    with pytest.raises(NotFound):
        client_of(uk).fetch(UK_ACT, "2001-01-01", Format.CLML)


def test_a_prospective_act_is_fetched_without_a_version(uk):
    _, dated = publish(uk, UK_ACT, 0, 1)
    uk.misbehave("404", on=dated)
    assert client_of(uk).fetch(UK_ACT, dated, Format.CLML).document.version == dated


def test_an_item_without_provisions_is_pdf_only(uk):
    uk.publish(UK_ACT, "enacted", clml(UK_ACT, "enacted", []))
    with pytest.raises(PdfOnly):
        client_of(uk).fetch(UK_ACT, "enacted", Format.CLML)


def test_the_crawl_delay_spaces_requests(uk):
    uk.crawl_delay = 5
    publish(uk, UK_ACT, 0, 1)
    pace = RecordedPace()
    checked(client_of(uk, pace), UK_ACT)
    assert uk.count("robots") == 1
    assert pace == [0, 5, 5, 5]


def test_every_captured_document_lists_itself(corpus):
    files = [file for file in (corpus / "uk/clml").glob("*/*.xml") if "." not in file.stem]
    assert len(files) > 40
    for file in files:
        found = metadata.listing(xml.root(Answer("", {}, file.read_bytes()), "Legislation"))
        assert found.act.replace("/", "-") == file.parent.name
        listed = {version.id for version in found.versions}
        assert file.stem in listed or (file.stem.isalpha() and listed & {*metadata.ORIGINALS})
        assert len(listed & {*metadata.ORIGINALS}) <= 1
        assert all(notice.instrument for notice in found.notices if notice.unapplied)


def test_a_captured_table_of_contents_links_the_versions_that_its_act_does(corpus):
    def linked(file):
        return metadata.linked(xml.root(Answer("", {}, file.read_bytes())))

    pairs = [
        (file, whole)
        for file in (corpus / "uk/clml").glob("*/*.contents.xml")
        if (whole := file.with_name(file.name.replace(".contents", ""))).exists()
    ]
    assert len(pairs) >= 10
    assert [file for file, whole in pairs if linked(file) != linked(whole)] == []


def test_captured_feeds_are_read(uk, corpus):
    client = client_of(uk)

    def page(name):
        uk.misbehave(Reply(200, (corpus / "uk/transcribed" / name).read_bytes()), "log", times=1)
        return next(log.pages(client.http))

    entries, last = page("update-ukpga-2018-12-page-1.feed")
    assert not last
    assert len({entry.version for entry in entries if entry.act == "ukpga/2018/12"}) == 20
    assert page("update-ukpga-2018-12-page-73.feed") == ([], True)
    assert sum(entry.matters for entry in page("update-2026-09-24.feed")[0]) == 17

    uk.misbehave(Reply(200, (corpus / "uk/feeds/ukpga__2026-04-16.feed").read_bytes()), "search")
    (found,) = client.search(Search(words="exports industry"), 20)
    assert (found.act, found.adopted) == ("ukpga/2026/14", date(2026, 3, 18))


def test_an_act_of_a_regnal_year_is_checked_through_the_whole_log(uk):
    act = "ukpga/Geo6/6-7/999"
    publish(uk, act, 0)
    client = client_of(uk)
    marker = checked(client, act).marker
    assert checked(client, act, marker).listing is None
    (new,) = publish(uk, act, 1)
    assert new in names(checked(client, act, marker))


def test_an_entry_dated_far_ahead_hides_no_later_one(uk):
    publish(uk, UK_ACT, 0)
    uk.log(UK_ACT, "", at="3200-01-01T00:00:00Z")
    client = client_of(uk)
    marker = checked(client, UK_ACT).marker
    (new,) = publish(uk, UK_ACT, 1)
    assert new in names(checked(client, UK_ACT, marker))
