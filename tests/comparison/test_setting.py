"""The same words, set where they mean something else."""

from dataclasses import replace

import pytest

from regwatch.law import compare, read
from regwatch.law.comparison.describe import RESHAPED
from regwatch.law.document import Role
from tests.comparison.test_small_edits import ARTICLES, changes
from tests.readers.invented import annex, article, clml, consolidation, formex, level, section


def told(old, new):
    """The signals of each modified statement, none of which may be called minor."""
    modified = [change for change in changes(old, new) if change.kind == "modified"]
    assert not any(change.minor for change in modified)
    return [
        signal for change in modified for signal in change.signals if signal.name not in RESHAPED
    ]


def eu_list(last, inside="", after=""):
    items = (
        "<ITEM><NP><NO.P>(a)</NO.P><TXT>light the lamp; or</TXT></NP></ITEM>"
        f"<ITEM><NP><NO.P>(b)</NO.P><TXT>{last}</TXT><P>{inside}</P></NP></ITEM>"
    )
    words = f"<P>Keepers shall:</P><LIST>{items}</LIST><P>{after}</P>"
    return formex(article(1, f"<ALINEA>{words}</ALINEA>"))


def html_list(last, inside="", after=""):
    items = (
        "<table><tr><td>(a)</td><td><p>light the lamp; or</p></td></tr></table>"
        f"<table><tr><td>(b)</td><td><p>{last}</p><p>{inside}</p></td></tr></table>"
    )
    heading = '<p class="title-article-norm">Article 1</p>'
    return consolidation(f"{heading}<p>Keepers shall:</p>{items}<p>{after}</p>")


def uk_list(last, inside="", after=""):
    items = level(3, "a", "light the lamp; or")
    items += level(3, "b", f"<Text>{last}</Text><Text>{inside}</Text>")
    return clml(section(1, f"<Text>Keepers shall—</Text>{items}<Text>{after}</Text>"))


@pytest.mark.parametrize("make", [eu_list, html_list, uk_list])
@pytest.mark.parametrize("own_line", [False, True])
def test_closing_words_that_join_the_last_item_no_longer_govern_the_others(make, own_line):
    closed = make("ring the bell,", after="when fog falls.")
    joined = make("ring the bell,", "when fog falls.")
    if not own_line:
        joined = make("ring the bell, when fog falls.")
    assert told(closed, joined) == [("closing", "when fog falls.", "", "removed")]
    assert told(joined, closed) == [("closing", "", "when fog falls.", "added")]


@pytest.mark.parametrize("place", ["inside", "after"])
def test_the_indent_of_closing_words_is_not_compared_between_formats(place):
    page = html_list("ring the bell,", **{place: "when fog falls."})
    assert not changes(eu_list("ring the bell,", after="when fog falls."), page)


def test_closing_words_that_pass_to_the_inner_list_are_a_change():
    def nested(inner, outer):
        bells = level(4, "i", "the bell, or") + level(4, "ii", "the gong,")
        items = level(3, "a", "light the lamp; or")
        items += level(3, "b", f"<Text>sound—</Text>{bells}<Text>{inner}</Text>")
        return clml(section(1, f"<Text>Keepers shall—</Text>{items}<Text>{outer}</Text>"))

    (signal,) = told(nested("", "when fog falls."), nested("when fog falls.", ""))
    assert signal.name == "closing"


def formex_table(*rows):
    body = "".join(f"<ROW>{row}</ROW>" for row in rows).replace("td", "CELL")
    body = body.replace("colspan", "COLSPAN").replace("rowspan", "ROWSPAN")
    return formex(ARTICLES[0], annex("ANNEX I", f"<TBL><CORPUS>{body}</CORPUS></TBL>"))


def html_table(*rows):
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    heading = '<p class="title-article-norm">Article 1</p>'
    return consolidation(f'{heading}<p>Lamps burn.</p><table border="1">{body}</table>')


def uk_table(*rows):
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return clml(section(1, f"<Tabular><table><tbody>{body}</tbody></table></Tabular>"))


HEAD = "<td>Rock</td><td>Oil</td><td>Gas</td>"


def test_a_value_changes_column_though_formex_leaves_out_the_empty_cell():
    old, new = (formex_table(HEAD, f'<td COL="1">North</td><td COL="{n}">X</td>') for n in (2, 3))
    (change,) = changes(old, new)
    assert (change.new.words, change.minor) == ("North | | X", False)
    assert not changes(new, formex_table(HEAD, "<td>North</td><td></td><td>X</td>"))


@pytest.mark.parametrize("make", [formex_table, html_table, uk_table])
def test_a_merged_cell_that_takes_another_column_or_row_is_a_change(make):
    plain = make(HEAD, "<td>North</td><td>X</td><td></td>")
    shifted = make(HEAD, '<td colspan="2">North</td><td>X</td>')
    wide = make(HEAD, '<td>North</td><td colspan="2">X</td>')
    assert told(plain, shifted) == [("column", "1, 2", "1–2, 3", "")]
    assert told(plain, wide) == [("column", "1, 2", "1, 2–3", "")]
    short = make("<td>North</td><td>5 %</td>", "<td>South</td><td></td>")
    tall = make('<td>North</td><td rowspan="2">5 %</td>', "<td>South</td>")
    assert told(short, tall) == [("column", "1", "1, 2 from above", "")]


def test_a_caption_stretched_across_its_table_is_no_change():
    old = formex_table(HEAD, "<td>Islands</td><td></td><td></td>")
    assert not changes(old, formex_table(HEAD, '<td colspan="3">Islands</td>'))


def fuels(*groups):
    """Each group is its headings, parted by "/", and then its lines."""
    body = ""
    for headings, *lines in groups:
        title = "".join(f"<P>{heading}</P>" for heading in headings.split("/"))
        text = "".join(f"<P>{line} is a fuel.</P>" for line in lines)
        body += f"<GR.SEQ><TITLE><TI>{title}</TI></TITLE>{text}</GR.SEQ>"
    return formex(ARTICLES[0], annex("ANNEX I", body))


@pytest.mark.parametrize("labels", [("", ""), ("PART A/", "PART B/")])
@pytest.mark.parametrize("lines", [("Oil", "Gas", "Tar"), ("Gas", "Tar", "Oil")])
def test_a_line_put_under_another_heading_of_an_annex_is_modified(labels, lines):
    banned, allowed = f"{labels[0]}Banned", f"{labels[1]}Allowed"
    old = fuels((banned, *lines), (allowed, "Wax"))
    new = fuels((banned, "Gas", "Tar"), (allowed, "Oil", "Wax"))
    assert told(old, new) == [("heading", "Banned", "Allowed", "")]


def test_a_line_that_goes_to_another_annex_is_modified():
    def annexes(banned, allowed):
        title = "<GR.SEQ><TITLE><TI><P>{}</P></TI></TITLE>{}</GR.SEQ>"
        first = annex("ANNEX I", title.format("Banned", f"<P>Tar is a fuel.</P>{banned}"))
        second = annex("ANNEX II", title.format("Allowed", f"<P>Wax is a fuel.</P>{allowed}"))
        return formex(ARTICLES[0], first + second)

    line = "<P>Whale oil from northern waters.</P>"
    assert told(annexes(line, ""), annexes("", line)) == [("heading", "Banned", "Allowed", "")]


def test_a_renumbered_or_reworded_heading_does_not_modify_its_lines():
    old = fuels(("PART A/Banned fuels", "Oil"), ("PART B/Allowed", "Wax"))
    new = fuels(
        ("PART A/Banned lamp fuels", "Oil"), ("PART B/Taxed", "Gas"), ("PART C/Allowed", "Wax")
    )
    assert not told(old, new)


def test_a_line_that_stays_in_its_place_is_no_closing_gained_or_lost():
    old = read(eu_list("ring the bell,", after="when fog falls."))
    title, provision = old.provisions
    *items, closing = provision.parts
    reworded = replace(items[1], words="light the beacon")
    parts = (items[0], reworded, *items[2:], replace(closing, role=Role.ITEM))
    new = replace(old, provisions=(title, replace(provision, parts=parts)))
    (changed,) = compare(old, new).provisions
    assert [change.new.words for change in changed.changes] == ["light the beacon"]
