"""Small edits that are easily taken for numbering, layout or punctuation."""

import pytest

from regwatch.law import DifferentActs, compare, read
from tests.readers.invented import (
    TITLE,
    annex,
    article,
    clml,
    consolidation,
    formex,
    journal,
    level,
    points,
    section,
)

ARTICLES = [
    article(1, "Keepers shall light lamps at dusk."),
    article(2, "Pilots may board any ship in the harbour."),
    article(3, "Owners shall pay the yearly dues."),
]


def changes(old, new):
    return [c for provision in compare(read(old), read(new)).provisions for c in provision.changes]


def sentence(words):
    return formex(article(1, f"Keepers shall hold {words} in the store."))


def listed(*items):
    numbered = points(*zip(("(a)", "(b)", "(c)"), items, strict=False))
    return formex(article(1, f"<ALINEA><P>Keepers shall hold:</P>{numbered}</ALINEA>"))


def last_item(words):
    return listed("20;", words)


def own_line(words):
    return formex(article(1, f"<ALINEA><P>The factor is:</P><P>{words}</P></ALINEA>"))


def table(rows):
    cells = ("</CELL><CELL>".join(row.split("|")) for row in rows.split("/"))
    body = "".join(f"<ROW><CELL>{row}</CELL></ROW>" for row in cells)
    return formex(ARTICLES[0], annex("ANNEX I", f"<TBL><CORPUS>{body}</CORPUS></TBL>"))


def footnote(words):
    return sentence(f"oil<NOTE><P>They must use {words} forms in the Official Journal.</P></NOTE>")


def formula(markup):
    return clml(section(1, f"<Text>It is</Text><Formula><math>{markup}</math></Formula>"))


def article_heading(words):
    return formex(article(f"1 {words}", "Keepers shall rest."))


def annex_title(words):
    return formex(ARTICLES[0], annex("ANNEX I", "<P>Oil.</P>")).replace(
        b"ANNEX I</P></TI>", f"ANNEX I</P></TI><STI>{words} fuels</STI>".encode()
    )


def untitled_annex(words):
    signed = "<FINAL><P>Done at Tarn, 1 May 2031.</P></FINAL>"
    contents = f"<CONTENTS><P>Lamps burn {words} only.</P></CONTENTS>"
    return formex(ARTICLES[0], f"{signed}<CONS.ANNEX>{contents}</CONS.ANNEX>")


def chapter(number, *articles):
    title = f"<TITLE><TI><P>CHAPTER {number}</P></TI><STI><P>Rules {number}</P></STI></TITLE>"
    return f"<DIVISION>{title}{''.join(articles)}</DIVISION>"


@pytest.mark.parametrize(
    ("make", "old", "new"),
    [
        (last_item, "30.", "40."),
        (last_item, "0.75.", "0.85."),
        (last_item, "2.5 EUR.", "2.9 EUR."),
        (last_item, "B.", "C."),
        (last_item, "(5).", "(6)."),
        (last_item, "5 °C.", "–5 °C."),
        (last_item, "5 °C.", "- 5 °C."),
        (own_line, "0.75", "0.85"),
        (sentence, "bonds rated BBB-", "bonds rated BBB"),
        (sentence, "x − y", "x y"),
        (sentence, "5 Mt", "5 mt"),
        (sentence, "1,5 tonnes", "1, 5 tonnes"),
        (sentence, "lamps 1.5", "lamps 1. 5"),
        (sentence, "5 MB", "5 Mb"),
        (sentence, "5kB", "5kb"),
        (sentence, "5 Mbps", "5 MBps"),
        (sentence, "5 mA", "5 MA"),
        (sentence, "power (MW)", "power (mW)"),
        (sentence, "5' of rope", '5" of rope'),
        (sentence, "‘rope’ of 5’", "‘rope’ of 5”"),
        (sentence, "5' of rope", "5 of rope"),
        (last_item, "5 MB.", "5 Mb."),
        (sentence, "oil in formal use", "oil informal use"),
        (sentence, "a typical lamp", "atypical lamp"),
        (sentence, "notable lamps", "not able lamps"),
        (sentence, '10<HT TYPE="SUP"><FT TYPE="NUMBER">3</FT></HT>', "103"),
        (table, "Rock|Oil|Gas/North|X|", "Rock|Oil|Gas/North||X"),
        (table, "1|20 %/2|50 %/3|90 %", "1|50 %/2|20 %/3|90 %"),
        (footnote, "5", "6"),
        (formula, "<mfenced><mi>A + B</mi></mfenced><mi>× C</mi>", "<mi>A + B × C</mi>"),
        (article_heading, "Lamps", "Bells"),
        (annex_title, "Banned", "Allowed"),
        (untitled_annex, "oil", "gas"),
    ],
)
def test_an_edit_of_substance_is_neither_lost_nor_minor_nor_a_move(make, old, new):
    found = changes(make(old), make(new))
    assert {(change.kind, change.minor) for change in found} == {("modified", False)}
    assert all(any(span.edit != "keep" for span in change.redline) for change in found)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("‘lamp 5’", "“lamp 5”"),
        ("'lamp 5' and 'lamp 6'", '"lamp 5" and "lamp 6"'),
        ("‘the keeper’s lamp 5’", '"the keeper\'s lamp 5"'),
        ("the words:‘lamp 5’", "the words: ‘lamp 5’"),
        ("the term“lamp 5”", "the term “lamp 5”"),
        ("5' of rope", "5’ of rope"),
        ("5 KG", "5 kg"),
        ("5 KB", "5 kB"),
        ("£5M", "£5m"),
        ("lamps 1 , 5", "lamps 1, 5"),
    ],
)
def test_typography_that_looks_like_a_symbol_is_no_change(old, new):
    assert not changes(sentence(old), sentence(new))


@pytest.mark.parametrize("words", ["oil in the lamp", "lamp oil"])
def test_a_lost_space_that_makes_no_other_word_is_minor(words):
    (change,) = changes(sentence(words), sentence(words.replace(" ", "")))
    assert change.minor


def test_ligatures_and_inline_markup_are_no_change():
    def page(words):
        return consolidation(f'<p class="title-article-norm">Article 1</p><p>{words}</p>')

    assert not changes(page("The <abbr>EU</abbr> oﬃce sh<wbr/>all."), page("The EU office shall."))


def test_the_stop_of_an_abbreviation_is_no_decimal_point():
    (change,) = changes(sentence("lamp No. 5"), sentence("lamp No 5"))
    assert change.minor


@pytest.mark.parametrize("reverse", [False, True])
def test_a_lists_only_or_is_seen_to_come_or_go_though_an_item_is_added(reverse):
    old, new = listed("oil; or", "gas."), listed("oil;", "gas;", "wicks.")
    if reverse:
        old, new = listed("oil;", "gas."), listed("oil;", "gas; or", "wicks.")
    assert [change.kind for change in changes(old, new)] == ["modified", "added"]


def test_an_or_that_goes_with_the_last_item_is_no_change():
    found = changes(listed("oil;", "gas; or", "wicks."), listed("oil;", "gas."))
    assert [change.kind for change in found] == ["removed"]


def test_a_bound_that_loses_its_not_is_a_negation():
    (change,) = changes(sentence("not less than 5 lamps"), sentence("less than 5 lamps"))
    assert change.signals == (("negation", "not", "", "removed"),)


@pytest.mark.parametrize(
    "new",
    [
        chapter("I", ARTICLES[0]) + chapter("II", *ARTICLES[1:]),
        chapter("I", ARTICLES[0]) + chapter("II", ARTICLES[2], ARTICLES[1]),
    ],
    ids=["the heading moves", "the article moves"],
)
def test_an_article_put_in_another_chapter_has_moved_though_it_keeps_its_number(new):
    old = chapter("I", *ARTICLES[:2]) + chapter("II", ARTICLES[2])
    found = compare(read(formex(old)), read(formex(new))).provisions
    (moved,) = [provision for provision in found if provision.id.startswith("article")]
    assert (moved.id, moved.kind) == ("article-2", "moved")
    assert [change.kind for change in moved.changes] == ["moved"]


def test_a_fragment_of_a_section_is_compared_with_that_part_alone():
    whole = clml(section(1, level(2, 1, "Keepers must rest.") + level(2, 2, "Pilots may sing.")))
    fragment = clml(section(1, level(2, 2, "Pilots must sing.")), address="/section/1/2/2032-01-01")
    (change,) = changes(whole, fragment)
    assert (change.kind, change.new.citation) == ("modified", "section 1(2)")


def original(title):
    return journal('<p class="oj-ti-art">Article 1</p><p>Keepers shall rest.</p>', title=title)


def test_acts_that_give_no_number_are_told_apart_by_their_titles():
    old = original("Council Decision of 3 March 2031 on lighthouses")
    assert changes(old, original("Council Decision of 3 March 2031 on lighthouses and buoys"))
    with pytest.raises(DifferentActs, match="on bread"):
        changes(old, original("Commission Decision of 9 June 2034 on bread"))


def test_an_original_belongs_to_the_consolidation_that_has_its_title():
    consolidated = formex(article(1, "Keepers shall rest.")).replace(b"R0007", b"R0003")
    assert not changes(original(TITLE), consolidated)
    with pytest.raises(DifferentActs):
        changes(formex(article(1, "Keepers shall rest.")), consolidated)


def test_the_welsh_text_is_not_a_version_of_the_english():
    english = clml(section(1, "Keepers must rest."))
    welsh = english.replace(b"<dc:title>", b"<dc:language>cy</dc:language><dc:title>")
    with pytest.raises(DifferentActs, match="two languages"):
        changes(english, welsh)


def test_a_footnote_that_cites_an_act_is_no_rule_whatever_its_title():
    def cited(page):
        return sentence(f"oil<NOTE><P>Order on what lamps may burn (OJ L 1, p. {page}).</P></NOTE>")

    assert not changes(cited(1), cited(2))
