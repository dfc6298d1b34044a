import re

import pytest
from click.testing import CliRunner

from classifier import LABELS
from classifier.dataset import Dataset, Record
from regwatch.cli.dataset import command
from regwatch.dataset import catalogue
from regwatch.dataset.build import build
from regwatch.dataset.carry import carry
from regwatch.dataset.catalogue import Entry, part_of
from regwatch.dataset.documents import from_folder, from_publishers
from regwatch.law import read, read_path
from regwatch.law.identifiers import Source
from regwatch.law.text import fingerprint
from regwatch.sources.clients import connect
from regwatch.sources.errors import SourceError
from tests.sources.conftest import RecordedPace
from tests.standins import EurLexStandIn, UkStandIn
from tests.standins.invented import text

EU, UK, HELD_OUT = "32099R0001", "ukpga/2099/1", "ukpga/2010/15"
DUTY = "A keeper shall enter each animal in the register within a month of its arrival at the zoo."
BAN = "A visitor must not feed the otters."
SECRET = "A warden may close the aviary."
VERSIONS = {EU: "02099R0001-20200108", UK: "enacted", HELD_OUT: "enacted"}
ACTS = {
    act: text(act, VERSIONS[act], sentences)
    for act, sentences in {EU: [DUTY, BAN], UK: [SECRET], HELD_OUT: [SECRET, "Zoos close."]}.items()
}


def entry(act, words, label):
    provision = "article-1" if act == EU else "section-1"
    return Entry(act, VERSIONS[act], provision, fingerprint(words), label, "random")


ENTRIES = [entry(EU, DUTY, "obligation"), entry(UK, SECRET, "power,permission")]


@pytest.fixture
def folder(tmp_path):
    for number, data in enumerate(ACTS.values()):
        (tmp_path / f"{number}.xml").write_bytes(data)
    (tmp_path / "notes.xml").write_text("<notes/>")
    return tmp_path


def test_a_folder_of_acts_gives_the_labels_their_text(folder):
    skipped = []
    lost = entry(EU, "Words since repealed.", "none")
    built = build([*ENTRIES, lost], from_folder(folder, skipped.append))
    assert [(e.text, max(e.target)) for e in built.dataset.train] == [(DUTY, 1), (SECRET, 0.5)]
    assert built.missing == 1
    assert BAN in built.dataset.unlabelled and "Zoos close." not in built.dataset.unlabelled
    assert len(skipped) == 1 and "notes.xml" in skipped[0]


def test_nothing_that_repeats_a_held_out_statement_is_trained_on(folder):
    built = build([*ENTRIES, entry(HELD_OUT, SECRET, "power")], from_folder(folder, print))
    assert [e.text for e in built.dataset.test] == [SECRET]
    assert [e.text for e in built.dataset.train] == [DUTY]
    assert SECRET not in built.dataset.unlabelled and built.repeats == 1


def clients(eu_origin, uk_origin):
    origins = {Source.EURLEX: eu_origin, Source.UK: uk_origin}
    return lambda source: connect(source, origins[source], RecordedPace(), interval=0, timeout=5)


def test_the_publishers_give_the_same_data_set_as_a_folder(folder):
    gone, skipped = Entry("32099R0002", "32099R0002", "article-1", "0", "none", "random"), []
    with EurLexStandIn() as eu, UkStandIn() as uk:
        eu.publish(EU, VERSIONS[EU], ACTS[EU])
        uk.publish(UK, VERSIONS[UK], ACTS[UK])
        documents = from_publishers([*ENTRIES, gone], clients(eu.url, uk.url), skipped.append)
        fetched = build(ENTRIES, documents).dataset
    assert fetched == build(ENTRIES, from_folder(folder, print)).dataset
    assert len(skipped) == 1 and "32099R0002" in skipped[0]


def test_a_publisher_that_is_down_stops_the_rebuild():
    with EurLexStandIn() as eu:
        closed = eu.url
    with pytest.raises(SourceError):
        list(from_publishers(catalogue.entries(), clients(closed, closed), print))


def record(words):
    return Record(words, "obligation", "random", "train", EU, VERSIONS[EU], "")


def test_a_label_is_carried_over_a_different_cut_but_not_over_a_negation():
    records = [record(DUTY.replace(" at the zoo", "")), record(DUTY.replace("shall", "shall not"))]
    assert carry(records, [read(ACTS[EU])]) == [entry(EU, DUTY, "obligation")]


def test_the_commands_say_how_many_labels_they_found(folder, monkeypatch):
    monkeypatch.setattr(catalogue, "entries", lambda: [*ENTRIES, entry(EU, "Gone.", "none")])
    data, listing = folder / "data", folder / "labels.tsv"
    built = CliRunner().invoke(command, ["build", "--from", folder, "--output", data])
    assert "Found 2 of 3 labelled statements" in built.output
    assert len(Dataset.read(data).train) == 2
    arguments = ["relink", str(listing), "--from", folder, "--dataset", data]
    assert "Carried 2 of 2" in CliRunner().invoke(command, arguments).output
    monkeypatch.undo()
    assert catalogue.entries(listing) == ENTRIES


def test_the_kept_labels_hold_no_text_and_every_part_has_every_label():
    entries = catalogue.entries()
    assert all(re.fullmatch("[0-9a-f]{24}", e.fingerprint) for e in entries)
    assert not any(" " in f"{e.act}{e.version}{e.provision}{e.sample}" for e in entries)
    for part in "train", "tuning", "calibration", "test":
        used = {label for e in entries if part_of(e.act) == part for label in e.label.split(",")}
        assert used == set(LABELS)


@pytest.mark.parametrize(
    "path", ["eu/acts/32016R0679/02016R0679-20160504.fmx4", "uk/clml/ukpga-2018-12/2026-04-07.xml"]
)
def test_the_kept_labels_still_fit_the_statements_that_the_readers_cut(corpus, path):
    """If this fails after a change to a reader, see "Keeping the labels" in docs/classifier.md."""
    document = read_path(corpus / path)
    entries = [e for e in catalogue.entries() if e.act == document.act]
    assert build(entries, [document]).missing <= 0.02 * len(entries)
