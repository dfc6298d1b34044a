from datetime import date

import pytest

from regwatch.law import UnreadableDocument, read, read_path, snapshot_of
from tests.readers.invented import (
    TITLE,
    annex,
    article,
    formex,
    ids,
    marked,
    points,
    provision,
    zipped,
)


def text_of(body):
    return provision(formex(article(1, f"<ALINEA>{body}</ALINEA>")), "article-1").text


def test_a_consolidation_names_its_act_and_version():
    document = read(formex(article(1, "Lamps shall be lit.")))
    assert (document.act, document.version) == ("32031R0007", "02031R0007-20320101")
    assert (document.title, document.applies_from) == (TITLE, date(2032, 1, 1))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"Lamps shall {marked('DELETED', 'not ')}be lit.", "Lamps shall be lit."),
        (
            "Lamps " + marked("DELETED", f"a {marked('INSERTED', 'b', '2')} c ") + "burn.",
            "Lamps burn.",
        ),
        (
            "Lamps " + marked("INSERTED", f"may {marked('DELETED', 'not ', '2')}") + "burn.",
            "Lamps may burn.",
        ),
        ("Lamps <?PAGE NO='2'?>burn.", "Lamps burn."),
        (f"Lamps burn.{marked('INSERTED', 'Bells ring.')}", "Lamps burn.\nBells ring."),
        ('A <QUOT.START CODE="2018"/>lamp<QUOT.END CODE="2019"/> burns.', "A ‘lamp’ burns."),
        ("Lamps<NOTE><P>OJ L 1, 1.1.2031, p. 1.</P></NOTE> burn.", "Lamps burn."),
        ("<P>Lamps burn.</P><P>Bells ring.</P>", "Lamps burn.\nBells ring."),
        ('Pay EUR <FT TYPE="NUMBER">10000</FT>.', "Pay EUR 10 000."),
        ('Use 10<HT TYPE="SUP">3</HT> m<HT TYPE="SUP">2</HT>.', "Use 10^3 m2."),
        ('The <HT TYPE="UC">Keeper</HT> signs.', "The KEEPER signs."),
        ('So <FORMULA><EXPR>a</EXPR><OP.CMP TYPE="LE"/><EXPR>b</EXPR></FORMULA>.', "So a ≤ b."),
    ],
)
def test_text_reads_as_the_page_shows_it(body, expected):
    assert text_of(body) == expected


def test_a_deleted_article_is_gone_and_its_deleter_is_known():
    data = formex(
        article(1, "Lamps burn.") + marked("DELETED", article(2, "Bells ring."), by="308L0025")
    )
    assert ids(data) == ["article-1"]
    (mark,) = [mark for mark in read(data).amendments if mark.provision == "article-2"]
    assert (mark.instrument, mark.location) == ("32008L0025", "Article 1(2)")


def test_only_the_amended_statement_carries_the_mark():
    body = "<ALINEA>Lamps burn.</ALINEA>" + marked("INSERTED", "<ALINEA>Bells ring.</ALINEA>")
    old, new = provision(formex(article(1, body)), "article-1").statements
    assert old.amendments == ()
    assert [(mark.instrument, mark.action) for mark in new.amendments] == [
        ("32032R0001", "inserted")
    ]


def test_a_deleted_range_without_an_end_is_refused():
    opened = marked("DELETED", "").partition("?>")[0] + "?>"
    with pytest.raises(UnreadableDocument, match="no end"):
        read(formex(article(1, "Lamps burn.") + opened + article(2, "Bells ring.")))


def test_articles_are_known_by_their_headings():
    data = formex("".join(article(n, "Lamps burn.") for n in ("69a", "69-a", "27da", "27da")))
    assert ids(data) == ["article-69a", "article-69-a", "article-27da", "article-27da-n2"]


def test_a_quoted_article_is_not_the_acts_own():
    quoted = f"<QUOT.S>{article(5, 'Keepers shall sleep.')}</QUOT.S>"
    data = formex(article(1, f"<ALINEA><P>Article 5 is replaced by:</P>{quoted}</ALINEA>"))
    assert ids(data) == ["article-1"]
    assert [s.quoted for s in provision(data, "article-1").statements] == [False, True]


def test_a_repealed_act_has_no_provisions_though_the_file_keeps_them():
    document = read(
        formex(article(1, "Lamps burn."), info='END="REPEALED" SOURCE.END="32033R0002"')
    )
    assert (document.repealed, document.repealed_by, document.provisions) == (
        True,
        "32033R0002",
        (),
    )


def test_recitals_are_not_provisions():
    recital = (
        "<GR.CONSID><CONSID><NP><NO.P>(1)</NO.P><TXT>Seas are dark.</TXT></NP></CONSID></GR.CONSID>"
    )
    terms = article(1, "Lamps burn.")
    assert read(formex(terms, preamble=recital)) == read(formex(terms))


def test_text_outside_articles_has_a_place():
    chapter = (
        "<DIVISION><TITLE><TI><P>CHAPTER II</P></TI><STI><P>Lamps</P></STI></TITLE>{}</DIVISION>"
    )
    final = (
        "<FINAL><P>This Regulation shall be binding in full.</P><SIGNATURE>"
        "<P>A. Clerk</P></SIGNATURE></FINAL>"
    )
    noted = article(1, "Lamps<NOTE><P>A candle shall count as a lamp.</P></NOTE> burn.")
    data = formex(chapter.format(noted), final + annex("ANNEX II", points(("(a)", "oil."))))
    assert ids(data) == ["chapter-ii", "article-1", "final", "annex-ii", "footnotes"]
    assert provision(data, "chapter-ii").heading == "Lamps"
    assert provision(data, "article-1").division == "Chapter II"


def test_a_table_is_read_by_row_with_its_notes():
    table = """<TBL><GR.NOTES><NOTE NOTE.ID="E1"><P>In winter only.</P></NOTE></GR.NOTES><CORPUS>
    <ROW><CELL>1</CELL><CELL>North Rock</CELL><CELL><IE/></CELL><CELL>red</CELL></ROW>
    <ROW><CELL>2</CELL><CELL>Gull Point<NOTE NOTE.REF="E1"/></CELL></ROW></CORPUS></TBL>"""
    rows = provision(formex(article(1, "Lamps burn."), annex("ANNEX", table)), "annex").statements
    assert [(row.citation, row.words) for row in rows] == [
        ("Annex, row 1", "North Rock | | red"),
        ("Annex, row 2", "Gull Point (*)"),
        ("Annex", "In winter only."),
    ]


@pytest.mark.parametrize(
    ("heading", "words"), [("No", "North Rock"), ("Metres", "12 | North Rock")]
)
def test_a_first_column_that_does_not_count_is_a_number_only_if_headed_so(heading, words):
    rows = "".join(
        f"<ROW><CELL>{cell}</CELL><CELL>North Rock</CELL></ROW>" for cell in (heading, 12)
    )
    data = formex(article(1, "Lamps burn."), annex("ANNEX", f"<TBL><CORPUS>{rows}</CORPUS></TBL>"))
    assert provision(data, "annex").statements[1].words == words


ORIGINAL = f"""<ACT><BIB.INSTANCE><NO.SEQ>0001</NO.SEQ></BIB.INSTANCE><TITLE><TI>
<P>{TITLE}</P></TI></TITLE>
<ENACTING.TERMS>{article(1, "Lamps are listed in Annex I.")}</ENACTING.TERMS></ACT>"""
MANIFEST = "<DOC><FMX>{}</FMX></DOC>".format(
    "".join(f'<PUB><REF.PHYS TYPE="DOC.XML" FILE="{name}"/></PUB>' for name in "abc")
)


def annex_file(place, name):
    return f"""<ANNEX><BIB.INSTANCE><NO.SEQ>0001.000{place}</NO.SEQ></BIB.INSTANCE>
    <TITLE><TI><P>ANNEX {name}</P></TI></TITLE><CONTENTS><P>Oil lamps.</P></CONTENTS></ANNEX>"""


def test_the_files_of_an_original_are_told_apart_by_content(tmp_path):
    files = {"a": annex_file(2, "II"), "b": MANIFEST, "c": annex_file(1, "I"), "d": ORIGINAL}
    data = zipped(**files)
    assert ids(data) == ["article-1", "annex-i", "annex-ii"]
    assert provision(data, "annex-i").text == "Oil lamps."
    assert (read(data).act, read(data).version) == ("32031R0007", "32031R0007")
    for name, text in files.items():
        (tmp_path / f"{name}.xml").write_text(text)
    (tmp_path / "._a.xml").write_bytes(b"\0")
    assert read_path(tmp_path) == read(snapshot_of(tmp_path)) == read(data)


def test_a_missing_annex_file_is_not_a_deleted_annex():
    with pytest.raises(UnreadableDocument, match="incomplete"):
        read(zipped(a=MANIFEST, b=ORIGINAL, c=annex_file(1, "I")))
    assert read(ORIGINAL.encode()).partial


@pytest.mark.parametrize(
    ("code", "location"),
    [
        ("AR:1 .AND. AX:0", "Article 1 and Annex"),
        ("AR:1;PT:3 .AND. AX:II;PT:2;PT:a", "Article 1(3) and Annex II(2)(a)"),
        ("CR:1;NT:2", ""),
    ],
)
def test_the_amending_provision_is_named_in_words_or_not_at_all(code, location):
    data = formex(marked("INSERTED", article(1, "Bells ring.")).replace("AR:1;PT:2", code))
    assert [mark.location for mark in provision(data, "article-1").amendments] == [location]
