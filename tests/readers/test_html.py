from datetime import date

import pytest

from regwatch.law import UnreadableDocument, read
from regwatch.law.readers.eu_names import celex_from_title
from tests.readers import invented
from tests.readers.invented import (
    TITLE,
    article,
    consolidation,
    formex,
    ids,
    journal,
    marker,
    page,
    plain_page,
    provision,
)

LEAD_IN, LAST = "Keepers shall:", "Ships may pass."
POINTS = [("(a)", "light the lamp; and"), ("(b)", "ring the bell.")]
ENACTS = "HAVE ADOPTED THIS REGULATION:"


def points(pattern):
    return "".join(pattern.format(*point) for point in POINTS)


def heading(number):
    return f'<p class="title-article-norm">Article {number}</p>'


def act(body):
    return consolidation(heading(1) + body)


ROWS = points(
    '<table border="0"><tbody><tr><td><p>{}</p></td><td><p>{}</p></td></tr></tbody></table>'
)
JOURNAL = f"""<p class="oj-normal">Whereas seas are dark,</p><p class="oj-normal">{ENACTS}</p>
<p class="oj-ti-art">Article 1</p><p class="oj-sti-art">Duties</p>
<p class="oj-normal">1.\xa0\xa0{LEAD_IN}</p>{ROWS}<p class="oj-normal">2. {LAST}</p>"""
SIGNED = (
    '<div class="oj-final"><p class="oj-normal">Done at Tarn, 3 March 2031.</p>'
    "<p>A. Clerk</p></div>"
)
GRID = points(
    '<div class="grid-container grid-list"><div class="list grid-list-column-1">'
    "<span>{} </span></div>"
    '<div class="grid-list-column-2"><p class="norm">{}</p></div></div>'
)
HEADED = heading(1) + '<p class="stitle-article-norm">Duties</p>'
NESTED = f"""{HEADED}<div class="norm"><span class="no-parag">1. </span>
<div class="norm inline-element"><p class="norm">{LEAD_IN}</p>{GRID}</div></div>
<div class="norm"><span class="no-parag">2. </span>
<div class="norm inline-element">{LAST}</div></div>"""
HANGING = points(
    '<div style="margin-left: 30pt"><p>{}<span style="word-spacing: 18pt"></span>{}</p></div>'
)
FLAT = f"<p>1. {LEAD_IN}</p>{HANGING}<p>2. {LAST}</p>"
CENTRED = "".join(
    f'<p style="text-align: center">{line}</p>' for line in (TITLE, "Article 1", "Duties")
)
DIALECTS = {
    "journal with ids": journal(f'<div class="eli-subdivision" id="art_1">{JOURNAL}</div>{SIGNED}'),
    "journal": journal(JOURNAL + SIGNED),
    "old journal": journal(JOURNAL + SIGNED, prefix=""),
    "plain": plain_page(
        ENACTS, "Article 1", "Duties", f"1. {LEAD_IN}", *map(" ".join, POINTS), f"2.  {LAST}"
    ),
    "consolidation with ids": consolidation(
        f'<div class="eli-subdivision" id="art_1">{NESTED}</div>'
    ),
    "nested consolidation": consolidation(NESTED),
    "flat consolidation": consolidation(HEADED + FLAT),
    "inline styles": page(f"<p>2031R0007 — EN — 01.01.2032</p>{marker('▼B')}{CENTRED}{FLAT}"),
}
FORMEX = formex(
    article(
        1,
        f"""<STI.ART>Duties</STI.ART><PARAG><NO.PARAG>1.</NO.PARAG><ALINEA><P>{LEAD_IN}</P>
        {invented.points(*POINTS)}</ALINEA></PARAG>
        <PARAG><NO.PARAG>2.</NO.PARAG><ALINEA>{LAST}</ALINEA></PARAG>""",
    )
)


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_dialect_gives_what_formex_gives(dialect):
    document = read(DIALECTS[dialect])
    assert document.act == "32031R0007"
    assert document.provisions == read(FORMEX).provisions
    assert len(document.provisions[1].statements) == 3


@pytest.mark.parametrize("data", [FORMEX, *DIALECTS.values()], ids=["formex", *DIALECTS])
def test_a_byte_order_mark_and_other_line_ends_change_nothing(data):
    assert read(b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")) == read(data)


def test_a_page_saved_from_the_portal_reads_as_the_clean_one():
    clean = DIALECTS["nested consolidation"]
    saved = (
        clean.replace(b"<html", b"<!-- saved from url=(0014)about:internet --><html")
        .replace(b"<body>", b'<body><div id="op-header">Menu<br></div><div id="document1">')
        .replace(b"</body>", b"</div><p>Cookies</p><script>if (a < b) {}</script></body>")
    )
    assert read(saved) == read(clean)


def test_versions_and_dates_come_from_the_page():
    original, later = read(DIALECTS["journal"]), read(DIALECTS["flat consolidation"])
    assert (original.version, original.published) == ("32031R0007", date(2031, 3, 5))
    assert (later.version, later.applies_from) == ("02031R0007-20320101", date(2032, 1, 1))


def test_markers_are_attribution_and_not_text():
    inline = '<a title="32031R0007R(01): REPLACED"><span>►C1</span></a> dusk<span> ◄ </span>'
    data = act(
        marker("▼M1", "32032R0001: INSERTED") + "<p>1. Lamps burn.</p>"
        + marker("▼M2", "32032R0002: DELETED", " —————")
        + marker("▼B") + f"<p>3. Bells ring at {inline}.</p><p>4. Ships pass.</p>"
    )  # fmt: skip
    found = provision(data, "article-1")
    assert [(s.words, [mark.instrument for mark in s.amendments]) for s in found.statements] == [
        ("Lamps burn.", ["32032R0001"]),
        ("Bells ring at dusk.", ["32031R0007R(01)"]),
        ("Ships pass.", []),
    ]
    assert [mark.instrument for mark in found.amendments if mark.action == "deleted"] == [
        "32032R0002"
    ]


def test_an_emptied_article_is_repealed():
    data = act("<p>Lamps burn.</p>" + heading(2) + marker("▼M1", "32032R0001: DELETED", " —————"))
    assert provision(data, "article-2").repealed


def test_a_footnotes_number_is_not_text():
    def noted(n):
        return act(
            f'<p>Lamps (<a href="#E00{n}"><span class="superscript">{n}</span></a>) burn.</p>'
            '<hr class="separator-short"/>'
            f'<p class="footnote">(<a href="#src.E00{n}">{n}</a>) OJ L 1.</p>'
        )

    assert read(noted(19)) == read(noted(21)) == read(act("<p>Lamps burn.</p>"))


def test_quoted_articles_are_not_the_acts_own_whatever_their_class():
    def headed(number, words):
        return f'<p class="oj-ti-art">{number}</p><p class="oj-normal">{words}</p>'

    data = journal(
        headed("Article 1", "The following Articles are inserted:")
        + headed("‘Article 8", "Keepers shall guard the keepers’ house.")
        + headed("Article 9", "Keepers shall sleep.’")
        + headed("Article 2", "Lamps burn.")
    )
    assert ids(data) == ["article-1", "article-2"]
    assert [s.quoted for s in provision(data, "article-1").statements] == [False, True, True]
    assert not provision(data, "article-2").statements[0].quoted


def test_a_correlation_table_opens_no_article():
    table = '<table border="1"><tr><td><p>Article 10</p></td><td><p>Article 2</p></td></tr></table>'
    data = act(f'<p>Lamps burn.</p><p class="title-annex-1">ANNEX IV</p>{table}')
    assert ids(data) == ["article-1", "annex-iv"]
    assert provision(data, "annex-iv").text == "Article 10 | Article 2"


def test_a_paragraph_number_repeated_by_the_converter_is_one_paragraph():
    found = provision(act("<p>1. Lamps burn.</p><p>1. Bells ring.</p>"), "article-1")
    assert found.text == "1. Lamps burn.\nBells ring."


def test_a_plain_page_may_run_its_headings_into_the_text():
    data = plain_page(
        f"{ENACTS} Article 1", "Lamps burn. Article 2", "Bells ring.", "Article 3 Ships pass."
    )
    assert [p.text for p in read(data).provisions[1:]] == [
        "Lamps burn.",
        "Bells ring.",
        "Ships pass.",
    ]


@pytest.mark.parametrize("words", ["Repealed by:", "repealed by:"])
def test_a_repeal_stub_is_a_repeal(words):
    cover = f'<p class="hd-modifiers">{words}</p><p><a title="32033R0002">A later act</a></p>'
    document = read(consolidation("", cover))
    assert (document.repealed, document.repealed_by, document.provisions) == (
        True,
        "32033R0002",
        (),
    )


def test_a_corrigendum_and_a_treaty_article_are_read_for_what_they_are():
    corrigendum = read(
        journal("<p>On page 2, for oil, read gas.</p>", title=f"Corrigendum to {TITLE}")
    )
    assert (corrigendum.corrigendum, corrigendum.act, corrigendum.version) == (
        True,
        "32031R0007",
        "",
    )
    assert corrigendum.provisions[-1].text == "On page 2, for oil, read gas."
    treaty = journal('<p class="oj-ti-art">Article 16</p><p>Seas are free.</p>', title="")
    assert read(treaty).partial
    assert ids(treaty) == ["article-16"]


@pytest.mark.parametrize("after", ["", '<p class="title-annex-1">ANNEX</p><p>Oil.</p>'])
def test_unknown_markup_is_refused_and_not_read_as_deletion(after):
    with pytest.raises(UnreadableDocument, match="dialect"):
        read(consolidation(f'<p class="new-style">Article 1</p><p>Lamps burn.</p>{after}'))


@pytest.mark.parametrize(
    ("title", "celex"),
    [
        ("COUNCIL REGULATION (EC) No 2004/2003 of 4 May 2003 on bells", "32003R2004"),
        ("REGULATION (EU) 2031/2032 of 4 May 2031 on bells", "32031R2032"),
        ("Council Directive 93/999/EEC of 4 May 1993 on bells", "31993L0999"),
        ("COUNCIL DECISION of 4 May 2009 under Directive 2006/999/EC (2009/9999/EU)", "32009D9999"),
        ("DECISION No 1/2031 OF THE BELL COMMITTEE of 4 May 2031", ""),
    ],
)
def test_a_title_gives_the_celex_number_only_where_it_can(title, celex):
    assert celex_from_title(title) == celex
