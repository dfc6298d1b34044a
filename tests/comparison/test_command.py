import json

import pytest
from click.testing import CliRunner

from regwatch.cli.diff import command
from tests.standins.invented import formex

ACT = "32099R0001"


@pytest.fixture
def files(tmp_path):
    old, new = tmp_path / "old.xml", tmp_path / "new.html"
    old.write_bytes(
        formex(ACT, "02099R0001-20200101", ["A keeper shall report it within 30 days."])
    )
    sentences = ["A keeper shall report it within 10 days.", "A keeper shall not sell a lion."]
    new.write_bytes(formex(ACT, "02099R0001-20210101", sentences, amended_by="32099R0002"))
    return str(old), str(new)


def run(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)))


def test_json_has_the_published_shape(files):
    first, second = json.loads(run(*files, "--json").stdout)["provisions"]
    assert (first["id"], first["kind"]) == ("article-1", "modified")
    assert first["changes"][0]["signals"] == ["time-limit"]
    assert (second["kind"], second["amended_by"]) == ("added", ["32099R0002"])
    (added,) = second["changes"]
    assert added["old"] is None
    assert (added["new"]["text"], added["new"]["label"]) == (
        "A keeper shall not sell a lion.",
        "prohibition",
    )
    assert sum(added["new"]["probabilities"].values()) == pytest.approx(1, abs=0.01)


def test_the_terminal_view_leads_with_new_duties_and_needs_no_colour(files):
    text = run(*files).stdout
    assert text.index("New duties (1)") < text.index("within [-30-]{+10+} days")
    assert "The two versions say the same." in run(files[0], files[0]).stdout


def test_the_report_is_written_in_the_format_that_the_name_asks_for(files, tmp_path):
    assert run(*files, "--output", tmp_path / "Report.DOCX").exit_code == 0
    assert (tmp_path / "Report.DOCX").read_bytes().startswith(b"PK")


def test_each_refusal_names_its_cause(files, tmp_path):
    (tmp_path / "empty.xml").touch()
    for arguments, cause in [
        ((files[0], tmp_path / "empty.xml"), "empty.xml: "),
        ((*files, "--output", tmp_path / "report.pdf"), "must end in"),
        ((*files, "--output", files[1]), "would be overwritten"),
        ((*files, "--output", tmp_path / "missing" / "report.csv"), "cannot be written"),
    ]:
        result = run(*arguments)
        assert result.exit_code == 1 and cause in result.stderr
