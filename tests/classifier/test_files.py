import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classifier import LABELS
from classifier.files import Row, UnreadableLabels, read_labelled, write_labelled

ROWS = [Row("A café, if open, must pay £5.", "obligation"), Row("“Cask” means a barrel.", "none")]
CSV = 'text,label\n"A café, if open, must pay £5.",obligation\n“Cask” means a barrel.,none\n'
JSONL = "".join(json.dumps({"text": r.text, "label": r.label}) + "\n" for r in ROWS)


@pytest.mark.parametrize(
    "data",
    [
        CSV.encode(),
        CSV.encode("utf-8-sig"),
        CSV.encode("utf-16"),
        CSV.encode("cp1252"),
        CSV.replace("\n", "\r\n").encode(),
        CSV.replace("\n", "\r").encode(),
        CSV.replace("open, ", "open,\n").encode(),
        CSV.replace(",o", ", O").replace("text,label", " Statement , LABEL").encode(),
        f"Our labels,\n\n{CSV},\n\n".encode(),
        f"sep=;\nlabel;text;\nobligation;{ROWS[0].text};\nnone;{ROWS[1].text};".encode(),
        f"id\ttext\tlabel\n1\t{ROWS[0].text}\tobligation\n2\t{ROWS[1].text}\tnone".encode(),
        JSONL.encode(),
        f"\n{JSONL}\n".replace("\n", "\r\n").encode("utf-8-sig"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(data):
    file = read_labelled(data)
    assert (file.rows, file.errors) == (ROWS, [])


def test_each_bad_row_gets_its_own_error_and_the_good_ones_are_kept():
    lines = [
        "text,label",
        "A firm must pay.,duty",
        ",none",
        "A firm may pay.,",
        "A firm, if open, must pay.,obligation",
        '"A firm must not pay.,prohibition',
        "A firm need not pay.,permission",
    ]
    file = read_labelled("\n".join(lines).encode())
    assert file.rows == [Row("A firm need not pay.", "permission")]
    causes = ['"duty" is not a label', "no text", "no label", "more cells", "quotation mark"]
    for line, (error, cause) in enumerate(zip(file.errors, causes, strict=True), 2):
        assert str(error).startswith(f"Line {line}: ") and cause in error.problem


@pytest.mark.parametrize("character", ["\0", "\ud800"])
def test_a_character_that_no_database_can_store_makes_a_bad_row(character):
    file = read_labelled(json.dumps({"text": f"Pay{character}", "label": "none"}).encode())
    assert not file.rows and "not text" in file.errors[0].problem


def test_bad_json_lines_get_an_error_each():
    file = read_labelled(f'{JSONL}{{"text": "cut\n[1]\n{{"text": 5, "label": "none"}}'.encode())
    assert file.rows == ROWS
    assert [error.line for error in file.errors] == [3, 4, 5]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "header row"),
        (b"A firm must pay.,obligation\n", "header row"),
        (b"text,label\n", "no rows"),
        (b'[{"text": "A firm must pay.", "label": "none"}]', "JSON array"),
        (b"text,label,label\nA firm must pay.,none,power", "two columns"),
        (b"PK\x03\x04\x00\x00\x81\x8d\x00\x00\x01", "not text"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(data, cause):
    with pytest.raises(UnreadableLabels, match=cause):
        read_labelled(data)


cells = st.text("=+-@'\",; é", max_size=6).map(lambda text: " ".join(f"{text}word".split()))


@given(st.lists(st.builds(Row, cells, st.sampled_from(LABELS), cells), min_size=1, max_size=4))
def test_what_is_written_reads_back_and_holds_no_formula(rows):
    data = write_labelled(rows)
    assert read_labelled(data).rows == rows
    table = csv.reader(data.decode().splitlines())
    assert not any(cell.startswith(tuple("=+-@")) for row in table for cell in row)


@given(st.binary(max_size=60))
def test_no_bytes_cause_a_crash(noise):
    try:
        file = read_labelled(b"text,label\n" + noise)
    except UnreadableLabels:
        return
    assert file.rows or file.errors
