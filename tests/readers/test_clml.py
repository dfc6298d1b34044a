from datetime import date

import pytest

from regwatch.law import NoText, UnreadableDocument, read
from regwatch.law.identifiers import credit
from tests.readers.invented import clml, commentary, ids, level, provision, section

DOTS = ". " * 32
BURN = section(1, "Lamps burn.")


def statements(content, after="", attributes=""):
    return provision(clml(section(1, content, attributes), after), "section-1").statements


@pytest.mark.parametrize(
    ("facts", "act", "version", "partial"),
    [
        ({"address": "/2032-06-06"}, "ukpga/2031/7", "2032-01-01", False),
        ({"address": "/enacted", "valid": ""}, "ukpga/2031/7", "enacted", False),
        ({"item": "uksi/2031/9", "address": "/enacted", "valid": ""}, "uksi/2031/9", "made", False),
        ({"item": "ukpga/Geo9/6-7/48"}, "ukpga/Geo9/6-7/48", "2032-01-01", False),
        ({"address": "/section/1"}, "ukpga/2031/7", "2032-01-01", True),
        ({"address": "/scotland"}, "ukpga/2031/7", "2032-01-01", True),
    ],
)
def test_the_file_says_what_it_is(facts, act, version, partial):
    document = read(clml(BURN, **facts))
    assert (document.act, document.version, document.partial) == (act, version, partial)
    assert document.published == (None if version[0].isdigit() else date(2031, 3, 3))


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('Lamps <CommentaryRef Ref="dangling"/>burn <!-- note -->well.', "Lamps burn well."),
        ("A <Term>lamp</Term>’s <Addition>wi</Addition>ck burns.", "A lamp’s wick burns."),
        ('Pay 5<Character Name="NonBreakingSpace"/>pence.', "Pay 5 pence."),
        ("Lamps ... burn.", "Lamps burn."),
        ("Lamps <Repeal>and torches </Repeal>burn.", "Lamps burn."),
        (
            'Use <Repeal RetainText="true" Extent="S">whale </Repeal><Repeal RetainText="true" '
            'Extent="S">oil</Repeal> <Substitution Extent="S">gas</Substitution>.',
            "Use [repealed for S: whale oil] [for S: gas].",
        ),
    ],
)
def test_text_reads_as_the_page_shows_it(content, expected):
    assert [s.text for s in statements(content)] == [expected]


def test_words_repealed_for_one_country_are_still_law():
    content = '<Repeal CommentaryRef="c1">Lamps burn.</Repeal>'
    (found,) = statements(content, commentary("S. 1 repealed (S.) (1.4.2032)"))
    assert found.text == "[repealed for some purposes: Lamps burn]."


def test_a_sentence_runs_across_elements():
    items = level(3, "a", "light the lamp, or") + level(3, "b", "ring the bell,")
    found = statements(level(2, 2, f"<Text>A keeper must—</Text>{items}<Text>at dusk.</Text>"))
    assert [(s.citation, s.text) for s in found] == [
        ("section 1(2)(a)", "A keeper must— light the lamp, or at dusk."),
        ("section 1(2)(b)", "A keeper must— ring the bell, at dusk."),
    ]


def test_a_definitions_list_is_numbered_and_cited_by_its_term():
    def item(words, inner=""):
        return f"<ListItem><Para><Text>{words}</Text></Para>{inner}</ListItem>"

    inner = f'<OrderedList Type="roman">{item("oil, or")}{item("gas.")}</OrderedList>'
    found = statements(
        f"<Text>In this Act—</Text><UnorderedList>{item('“fuel” means—', inner)}</UnorderedList>"
    )
    assert (found[1].citation, found[1].defines) == (
        "section 1, definition of “fuel”(ii)",
        ("fuel",),
    )


def test_a_dotted_provision_is_repealed_whatever_its_status_says():
    body = BURN + section(2, DOTS).replace("<Pnumber>", '<Pnumber><CommentaryRef Ref="c1"/>')
    found = provision(clml(body, commentary("S. 2 omitted (5.9.2032)")), "section-2")
    assert (found.repealed, found.text) == (True, "")
    assert [mark.action for mark in found.amendments] == ["deleted"]
    assert [s.citation for s in statements(level(2, 1, DOTS) + level(2, 2, "Lamps burn."))] == [
        "section 1(2)"
    ]


def test_a_wholly_repealed_act_is_a_repeal():
    document = read(clml(section(1, DOTS), title="Lighthouses Act 2031 (repealed)"))
    assert (document.repealed, document.provisions) == (True, ())


def test_a_commentary_gives_the_amending_act_and_the_date_it_took_full_effect():
    notes = commentary("Word in s. 1 substituted (1.2.2032 for specified purposes, 5.9.2032)")
    (found,) = statements('Lamps <Substitution CommentaryRef="c1">must</Substitution> burn.', notes)
    (mark,) = found.amendments
    assert (mark.instrument, mark.location, mark.commenced) == (
        "ukpga/2032/4",
        "s. 9(2)",
        date(2032, 9, 5),
    )


def test_status_and_extent_are_inherited():
    data = clml(
        f'<Part id="part-1" Status="Prospective">{BURN}</Part>'
        + section(2, "Bells ring.", 'RestrictExtent="S"')
    )
    first, second = (provision(data, f"section-{n}").statements[0] for n in (1, 2))
    assert (first.prospective, first.extent) == (True, "E+W+S")
    assert (second.prospective, second.extent) == (False, "S")


def test_a_second_text_for_another_extent_joins_its_section():
    other = section(1, "Lamps glow.", 'RestrictExtent="S"')
    found = statements(
        "Lamps burn.",
        f'<Versions><Version id="v1">{other}</Version></Versions>',
        'AltVersionRefs="v1" RestrictExtent="E+W"',
    )
    assert [(s.text, s.extent) for s in found] == [("Lamps burn.", "E+W"), ("Lamps glow.", "S")]


def test_text_for_another_act_is_quoted():
    quote = (
        f"<BlockAmendment>{section(9, 'A keeper must sleep')}</BlockAmendment>"
        "<AppendText>.</AppendText>"
    )
    data = clml(section(1, f"<Text>After section 8 insert—</Text>{quote}"))
    assert ids(data) == ["section-1"]
    assert [(s.text, s.quoted, s.citation) for s in provision(data, "section-1").statements] == [
        ("After section 8 insert—", False, "section 1"),
        ("A keeper must sleep.", True, "section 1, quoted 9"),
    ]


def test_regrouping_a_schedules_paragraphs_changes_nothing():
    def schedule(group):
        paragraphs = "".join(
            (
                f'<P1 id="schedule-2-paragraph-{n}"><Pnumber>{n}</Pnumber><P1para>'
                "<Text>Oil.</Text></P1para></P1>"
            )
            for n in (1, 2)
        )
        body = f"<ScheduleBody><{group}><Title>Fuel</Title>{paragraphs}</{group}></ScheduleBody>"
        return clml(
            BURN,
            schedules=f'<Schedule id="schedule-2"><Number>SCHEDULE 2</Number>{body}</Schedule>',
        )

    assert read(schedule("P1group")) == read(schedule("Pblock"))
    found = provision(schedule("Pblock"), "schedule-2-paragraph-2")
    assert (found.citation, found.heading) == ("Schedule 2, paragraph 2", "Fuel")


def test_text_outside_numbered_provisions_is_kept():
    table = (
        "<Tabular><h:table><h:tr><h:td>North Rock</h:td><h:td>£5</h:td></h:tr></h:table></Tabular>"
    )
    schedules = (
        '<Schedule id="schedule"><ScheduleBody><P><Text>Dues.</Text>'
        f"</P>{table}</ScheduleBody></Schedule>"
    )
    data = clml("<P><Text>Lamps burn.</Text></P>", schedules=schedules)
    assert [(p.id, p.text) for p in read(data).provisions[1:]] == [
        ("text", "Lamps burn."),
        ("schedule", "Dues.\nNorth Rock | £5"),
    ]


def test_an_item_without_text_is_not_a_repeal():
    with pytest.raises(NoText, match="PDF"):
        read(clml(""))
    with pytest.raises(UnreadableDocument, match="table of contents"):
        read(clml("", "<Contents/>"))


def test_an_instrument_made_before_1987_credits_westlaw_too():
    assert "Westlaw" in credit("uksi/1986/7")
    assert "Westlaw" not in credit("uksi/1987/7") + credit("ukpga/1986/7")
