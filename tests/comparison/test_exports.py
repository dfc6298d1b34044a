import csv
import html
import io
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta, timezone

import lxml.html
import openpyxl
import pytest
from docx_revisions import RevisionDocument

from regwatch.analysis.exports import CONTENT_TYPES, export, table, tables
from regwatch.law.changes import Edit, Span
from tests.comparison.acts import one_section, report

OLD = ["The keeper’s log may be sent  within 30 days.", "A visitor may feed the ducks."]
NEW = [
    "The keeper's log must be sent within 10 days.",
    "=SUM(A1) &lt;b&gt;vets&lt;/b&gt; must sign.",
]


@pytest.fixture(scope="module")
def sample():
    return report(one_section(*OLD), one_section(*NEW))


def sheet(data):
    return openpyxl.load_workbook(io.BytesIO(data)).worksheets[0]


def rows(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


@pytest.mark.parametrize("decision, side", [("reject_all", "old"), ("accept_all", "new")])
def test_word_gives_the_old_text_when_rejected_and_the_new_when_accepted(
    sample, tmp_path, decision, side
):
    path = tmp_path / "report.docx"
    path.write_bytes(export(sample, ".docx"))
    document = RevisionDocument(path)
    getattr(document, decision)()
    cells = [row.cells[1].text for row in document.document.tables[0].rows[2:]]
    sides = [getattr(change, side) for change in sample.changes]
    assert len(cells) == 3
    assert cells == [side.statement.printed if side else "" for side in sides]


def test_the_page_stands_alone_and_keeps_markup_as_text(sample):
    page = lxml.html.fromstring(export(sample, ".html").decode())
    assert page.xpath("//del/text()") == ["may", "30", OLD[1]]
    assert page.xpath("//ins/text()") == ["must", "10", "=SUM(A1) <b>vets</b> must sign."]
    assert not page.xpath("//b | //script | //link | //*[@src]")
    assert {link[1:] for link in page.xpath("//a/@href")} == set(page.xpath("//article/@id"))


def test_a_formula_stays_text_in_excel_and_csv(sample):
    cells = [cell for row in sheet(export(sample, ".xlsx")).iter_rows() for cell in row]
    assert {cell.data_type for cell in cells if str(cell.value).startswith("=SUM")} == {"s"}
    header, modified, _, added = rows(export(sample, ".csv"))
    assert added[header.index("New text")].startswith("'=SUM")
    assert "time limit shorter: 30 days → 10 days" in modified[header.index("How it changed")]


@pytest.mark.parametrize("suffix", CONTENT_TYPES)
def test_control_characters_and_empty_reports_break_no_file(sample, suffix):
    nasty = "a\x00\x0b\x1b\ud800\uffffb"
    provision = sample.provisions[0]
    change = replace(provision.changes[0], redline=(Span(Edit.INSERT, "", nasty),))
    odd = replace(
        sample, title=nasty, provisions=(replace(provision, heading=nasty, changes=(change,)),)
    )
    readers = {
        ".html": lambda data: data.decode(),
        ".csv": lambda data: str(rows(data)),
        ".xlsx": lambda data: str(list(sheet(data).values)),
        ".docx": lambda data: RevisionDocument(io.BytesIO(data)).document.element.xml,
    }
    assert "a�����b" in readers[suffix](export(odd, suffix))
    assert readers[suffix](export(replace(sample, provisions=()), suffix))


def test_a_table_keeps_numbers_dates_and_text_apart():
    noon = datetime(2099, 1, 2, 13, tzinfo=timezone(timedelta(hours=1)))
    row = [-1, date(2099, 1, 2), noon, None, True, "007", "+44", " @x", "http://example.com"]
    header = list("abcdefghi")
    midnight, utc = (
        datetime(2099, 1, 2, hour, tzinfo=UTC).replace(tzinfo=None) for hour in (0, 12)
    )
    assert list(sheet(table(".xlsx", header, [row])).values)[1] == (
        -1,
        midnight,
        utc,
        None,
        "yes",
        *row[5:],
    )
    assert rows(table(".csv", header, [row]))[1] == [
        *("-1", "2099-01-02", "2099-01-02 12:00:00+00:00", "", "yes"),
        *("007", "'+44", "' @x", "http://example.com"),
    ]


def test_a_cell_too_long_for_excel_says_that_it_was_cut():
    whole = "x" * tables.LONGEST_CELL
    cells = sheet(table(".xlsx", ["a"], [[whole], [whole + "x"]]))
    assert cells["A2"].value == whole
    assert cells["A3"].value.endswith(tables.CUT)


def test_a_table_too_long_for_excel_says_that_it_was_cut(monkeypatch):
    monkeypatch.setattr(tables, "MOST_ROWS", 2)
    assert list(sheet(table(".xlsx", ["a"], [[1], [2]])).values)[1:] == [(1,), (2,)]
    assert list(sheet(table(".xlsx", ["a"], [[1], [2], [3]])).values)[1:] == [
        (1,),
        (tables.CUT_ROWS,),
    ]


def test_codes_in_a_footer_stay_text():
    footer = sheet(table(".xlsx", ["a"], [], footer="a\x00 &[Picture] &G" + "&" * 300)).oddFooter
    assert footer.left.text.startswith("a� &&[Picture] && G&&")


def texts_in(data, suffix):
    if suffix == ".html":
        return [element.text_content() for element in lxml.html.fromstring(data.decode()).iter()]
    if suffix == ".docx":
        return RevisionDocument(io.BytesIO(data)).document.element.xpath("//w:t/text()")
    if suffix == ".csv":
        return [cell.removeprefix("'") for row in rows(data) for cell in row]
    cells = [cell for row in sheet(data).iter_rows() for cell in row]
    assert "f" not in {cell.data_type for cell in cells}
    return [cell.value for cell in cells]


@pytest.mark.parametrize("suffix", CONTENT_TYPES)
@pytest.mark.parametrize(
    "words",
    [
        "</ins></w:t><script>alert(1)</script> &amp; ]]> <!--",
        "<r><t>a</t> & <b></r>",
        "{{ 7 * 7 }} {% raw %} {# x #} {old} %s",
        "{=SUM(A1)}",
        "@SUM(A1)",
        'one,\r\n"two";\n=three',
    ],
)
def test_markup_and_template_syntax_in_an_acts_words_stay_text(suffix, words):
    old = one_section("A keeper must sign the log.")
    new = one_section("A keeper must sign the log.", html.escape(words))
    assert " ".join(words.split()) in texts_in(export(report(old, new), suffix), suffix)
