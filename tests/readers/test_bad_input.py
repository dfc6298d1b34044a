from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regwatch.law import UnreadableDocument, read, read_path
from regwatch.law.readers import archive, formex_lines, markup, tables
from tests.readers.invented import (
    article,
    clml,
    commentary,
    consolidation,
    formex,
    level,
    marked,
    page,
    section,
    zipped,
)
from tests.readers.test_html import DIALECTS, FORMEX

CLML = clml(
    section(1, level(2, 1, 'Lamps <Addition CommentaryRef="c1">burn</Addition>.')),
    commentary("Word added (1.1.2032)"),
)
SAMPLES = [FORMEX, CLML, zipped(a=FORMEX), *DIALECTS.values()]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"%PDF-1.7", "PDF"),
        (b"Not found", "not XML"),
        (b"<feed/>", "not legislation"),
        (page("<script>window.awsWafCookieDomainList = []</script>"), "firewall"),
        (page('<div id="op-header">Menu</div>'), "portal"),
        (page("<p>Back soon.</p>"), "known EUR-Lex dialect"),
        (DIALECTS["journal"] + b"<html><body><p>More law.</p></body></html>", "after the end"),
        (DIALECTS["journal"].replace(b"</body>", b"</body><p>More law.</p>"), "after the end"),
        (formex(""), "no provisions"),
        (FORMEX.replace(b">EN<", b">FR<"), "not in English"),
        (DIALECTS["journal"].replace(b"Ships", b"Sh\xe9ps"), "UTF-8"),
        (zipped(), "no Formex"),
        (zipped(a="<DOC/>"), "list of files"),
        (zipped(a=FORMEX, b=FORMEX), "more than one"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_an_act_is_refused_with_its_cause(data, cause):
    with pytest.raises(UnreadableDocument, match=cause):
        read(data)


@pytest.mark.parametrize("data", SAMPLES, ids=range(len(SAMPLES)))
def test_a_file_cut_off_anywhere_is_refused(data):
    for end in range(0, len(data) - 2, 7):
        with pytest.raises(UnreadableDocument):
            read(data[:end])


def test_entities_are_refused_and_never_loaded(tmp_path):
    (tmp_path / "private").write_text("private words")
    doctype = f'<!DOCTYPE CONS.ACT [<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">]>'
    data = formex(article(1, "Lamps &e;.")).replace(b"<CONS.ACT>", f"{doctype}<CONS.ACT>".encode())
    with pytest.raises(UnreadableDocument, match="entities"):
        read(data)


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(UnreadableDocument, match="cannot be opened"):
        read_path(tmp_path / "absent.xml")


@pytest.mark.parametrize("pack", [bytes, lambda data: zipped(a=data)])
def test_the_size_limit_holds_for_a_file_and_for_what_a_zip_holds(monkeypatch, pack):
    monkeypatch.setattr(markup, "MAX_BYTES", len(FORMEX) + 5000)
    assert read(pack(FORMEX + b" " * 5000)).provisions
    with pytest.raises(UnreadableDocument, match="larger than"):
        read(pack(FORMEX + b" " * 5001))


def nested(depth):
    inner = depth - 5  # the elements from the root down to ALINEA
    return formex(article(1, "Lamps " + "<P>" * inner + "burn." + "</P>" * inner))


def overlapping(count):
    words = "burn"
    for name in range(count):
        words = marked("INSERTED", words, name)
    return formex(article(1, f"Lamps {words}."))


def one_page(body):
    return consolidation(f'<p class="title-article-norm">Article 1</p>{body}')


def one_tag(count):
    return one_page(f"<p {' '.join(f'a{n}' for n in range(count))}>Lamps burn.</p>")


def one_piece(size):
    return formex(article(1, "a" * size))


def many_files(count):
    return zipped(a=FORMEX, **{f"f{n}": "<DOC/>" for n in range(count - 1)})


@pytest.mark.parametrize(
    ("make", "limit", "cause"),
    [
        (nested, markup.MAX_DEPTH, "nested deeper"),
        (overlapping, formex_lines.MAX_OPEN_MARKS, "open at once"),
        (one_tag, markup.MAX_IN_TAG, "a tag has over"),
        (one_piece, 10_000_000, "10 MB of text in one piece"),
        (many_files, archive.MAX_FILES, "XML files"),
    ],
)
def test_each_limit_holds_from_both_sides(make, limit, cause):
    assert read(make(limit)).provisions
    with pytest.raises(UnreadableDocument, match=cause):
        read(make(limit + 1))


@pytest.mark.parametrize(
    ("limit", "unit", "others"),  # how many the invented act has besides
    [
        ("MAX_ELEMENTS", "<IE/>", 20),
        ("MAX_ATTRIBUTES", '<IE A=""/>', 5),
        ("MAX_PARAGRAPHS", "<P>It is.</P>", 2),
        ("MAX_SENTENCES", "It is. ", -1),  # no break follows the last
    ],
)
def test_too_many_of_anything_are_refused(monkeypatch, limit, unit, others):
    monkeypatch.setattr(markup, limit, 100)
    assert read(formex(article(1, "Lamps " + unit * (100 - others)))).provisions
    with pytest.raises(UnreadableDocument, match="limit of 100"):
        read(formex(article(1, "Lamps " + unit * (101 - others))))


def test_attributes_without_values_count_too(monkeypatch):
    monkeypatch.setattr(markup, "MAX_ATTRIBUTES", 100)
    others = one_page("").count(b"=")
    assert read(one_page("<p hidden>Lamps.</p>" * (100 - others))).provisions
    with pytest.raises(UnreadableDocument, match="limit of 100 attributes"):
        read(one_page("<p hidden>Lamps.</p>" * (101 - others)))


@pytest.mark.parametrize("data", [nested(300), one_page("<div>" * 300)], ids=["XML", "HTML"])
def test_what_the_parser_finds_too_deep_is_refused_in_plain_words(data):
    with pytest.raises(UnreadableDocument, match="nested deeper"):
        read(data)


@pytest.mark.parametrize(
    "column", [tables.MAX_COLUMNS, tables.MAX_COLUMNS + 1, "9" * 5000], ids=range(3)
)
def test_no_more_empty_cells_are_filled_in_than_a_table_has_columns(column):
    row = f'<TBL><ROW><CELL COL="{column}" COLSPAN="{column}">X</CELL></ROW></TBL>'
    (cell,) = read(formex(article(1, row))).provisions[1].parts
    assert cell.words.count("|") == tables.MAX_COLUMNS - (column == tables.MAX_COLUMNS)


@settings(max_examples=300)
@given(
    st.sampled_from(SAMPLES),
    st.lists(st.tuples(*[st.integers(0, 2000)] * 2, st.integers(0, 60)), max_size=3),
)
def test_a_damaged_file_gives_a_document_or_a_refusal(data, edits):
    for target, source, length in edits:
        data = data[:target] + data[source : source + length] + data[target + length // 2 :]
    with suppress(UnreadableDocument):
        document = read(data)
        assert len({p.id for p in document.provisions}) == len(document.provisions)
        assert document.provisions or document.repealed


def test_too_many_uk_paragraphs_are_refused(monkeypatch):
    monkeypatch.setattr(markup, "MAX_PARAGRAPHS", 100)
    assert read(clml(section(1, "<Text>It is.</Text>" * 80))).provisions
    with pytest.raises(UnreadableDocument, match="limit of 100 paragraphs"):
        read(clml(section(1, "<Text>It is.</Text>" * 101)))


@pytest.mark.parametrize("data", [data for data in SAMPLES if not data.startswith(b"PK")], ids=len)
def test_utf_16_and_blank_lines_at_the_end_read_the_same(data):
    assert read(data.decode().encode("utf-16")) == read(data + b"\n" * 3000) == read(data)


def test_final_words_alone_are_not_an_act_with_every_article_deleted():
    with pytest.raises(UnreadableDocument, match="no provisions"):
        read(formex("", "<FINAL><P>This Regulation binds all keepers.</P></FINAL>"))
