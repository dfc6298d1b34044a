from dataclasses import replace

import pytest

from regwatch.analysis.wording import marked
from regwatch.law import DifferentActs, Provision, Statement, compare, read
from regwatch.law.comparison import follow
from regwatch.law.document import Role
from tests.comparison.acts import SITE, act, changes, one_section, only_change, section
from tests.standins.invented import formex

FEED = "A keeper must feed every animal twice a day."
FENCE = "The operator must inspect each fence before opening."
TICKET = "A visitor may ask for a refund when it rains."
VET = "The council must appoint a veterinary surgeon for the district."


def listed(old, new):
    return [(p.id, p.kind, p.old_id) for p in compare(old, new).provisions]


def kinds(old, new):
    return [change.kind for change in changes(old, new)]


@pytest.mark.parametrize(
    "old, new",
    [
        ("The keeper’s “log” is kept.", 'The keeper\'s " log" is kept.'),
        ("The fee is EUR 10\u00a0000 a year.", "The fee is EUR 10000  a year."),
        ("See section 5 (1) – (3).", "See section 5(1)-(3)."),
        ("The Authority decides.", "The authority decides."),
    ],
)
def test_typography_is_no_change(old, new):
    assert listed(one_section(old), one_section(new)) == []


@pytest.mark.parametrize(
    "old, new",
    [
        ("1,5", "15"),
        ("28", "2.8"),
        ("-5", "5"),
        ("− 5", "5"),
        ("5 %", "5"),
        ("&lt; 5", "&gt; 5"),
        ("5 MW", "5 mW"),
        ("1:10", "110"),
        ("1, 5", "15"),
        ("(a + b) × c", "a + (b × c)"),
    ],
)
def test_digits_signs_and_decimal_marks_are_substance(old, new):
    change = only_change(f"The limit is {old} in all.", f"The limit is {new} in all.")
    assert (change.kind, change.minor) == ("modified", False)
    assert len(change.redline) > 1


@pytest.mark.parametrize("new", ["Keepers, must co-operate.", "Keepers must cooperate."])
def test_punctuation_alone_is_listed_as_minor(new):
    assert only_change("Keepers must co-operate.", new).minor


def test_may_to_must_is_one_modified_statement():
    change = only_change("A keeper may tag an animal.", "A keeper must tag an animal.")
    assert marked(change.redline) == "A keeper [-may-]{+must+} tag an animal."


def test_a_redline_marks_whole_numbers_and_no_confetti():
    change = only_change(
        "A keeper must pay 10 000 euros to the local council of the area.",
        "A keeper must pay 10 500 euros to the national inspector of zoos.",
    )
    assert marked(change.redline) == (
        "A keeper must pay [-10 000-]{+10 500+} euros to the "
        "[-local council of the area-]{+national inspector of zoos+}."
    )


def test_an_unrelated_sentence_in_the_same_place_is_a_new_one():
    assert kinds(one_section(FEED, TICKET), one_section(FEED, VET)) == ["removed", "added"]


def test_renumbered_provisions_are_moved_and_only_the_inserted_one_is_new():
    old = act(section(1, FEED), section(2, FENCE))
    new = act(section(1, VET), section(2, FEED), section(3, FENCE))
    assert listed(old, new) == [
        ("section-1", "added", ""),
        ("section-2", "moved", "section-1"),
        ("section-3", "moved", "section-2"),
    ]
    assert kinds(old, new) == ["added", "moved", "moved"]


def test_near_twins_are_told_apart_when_renumbered():
    twins = [f"A keeper must count the animals of class {n} every morning." for n in range(5)]
    old = act(*(section(n, text) for n, text in enumerate(twins, 1)))
    new = act(*(section(n, text) for n, text in enumerate([VET, *twins], 1)))
    assert kinds(old, new) == ["added"] + ["moved"] * 5


def test_a_renumbered_and_reworded_statement_is_modified():
    old, new = one_section(FEED), one_section(VET, FEED.replace("twice", "once"))
    _, change = changes(old, new)
    assert change.kind == "modified"
    assert (change.old.citation, change.new.citation) == ("section 1(1)", "section 1(2)")


def test_a_statement_that_goes_to_another_provision_is_moved_in_both():
    old = act(section(1, FEED, FENCE), section(2, TICKET))
    new = act(section(1, FEED), section(2, TICKET, FENCE))
    assert [(c.kind, c.moved_to) for c in changes(old, new)] == [
        ("moved", "section-2"),
        ("moved", ""),
    ]
    assert follow(old, new)["section-1", 1] == ("section-2", 1)


def test_a_repeated_formula_is_not_taken_for_a_move():
    formula = "The keeper must inform the council of that decision."
    old = act(section(1, FEED, formula), section(2, TICKET), section(3, VET, formula))
    new = act(section(1, FEED), section(2, TICKET, formula), section(3, VET, formula))
    assert kinds(old, new) == ["removed", "added"]


def test_split_and_merged_sentences_pair_up():
    whole = "A keeper must weigh each animal monthly and must send the weights to the council."
    pieces = (
        "A keeper must weigh each animal monthly. The keeper must send the weights to the council."
    )
    assert [signal.name for signal in only_change(whole, pieces).signals] == ["split"]
    assert [signal.name for signal in only_change(pieces, whole).signals] == ["merged"]


def test_a_new_sentence_beside_a_reworded_one_is_not_a_split():
    new = f"{FEED.replace('twice', 'once')} A keeper must not feed visitors."
    assert kinds(one_section(FEED), one_section(new)) == ["modified", "added"]


def test_a_new_last_item_is_the_only_change_though_the_conjunction_moves():
    change = only_change(
        ("A keeper must record—", ["births, and", "deaths."]),
        ("A keeper must record—", ["births,", "deaths, and", "escapes."]),
    )
    assert (change.kind, change.new.text) == ("added", "A keeper must record— escapes.")


def test_or_becoming_and_is_shown_once():
    old = ("A keeper must record—", ["births, or", "deaths."])
    change = only_change(old, ("A keeper must record—", ["births, and", "deaths."]))
    assert not change.minor and change.signals == (("conjunction", "or", "and", ""),)


def test_or_becoming_and_is_seen_while_the_list_grows():
    old = one_section(("A keeper must record—", ["births, or", "deaths."]))
    new = one_section(("A keeper must record—", ["births,", "deaths, and", "escapes."]))
    lead_in, _ = changes(old, new)
    assert not lead_in.minor and lead_in.signals == (("conjunction", "or", "and", ""),)


@pytest.mark.parametrize("lead_in", ["A keeper must record—", "Nobody is allowed to conceal—"])
def test_a_changed_lead_in_is_shown_once(lead_in):
    items = ["births,", "deaths, and", "escapes."]
    change = only_change(("A keeper may record—", items), (lead_in, items))
    assert (change.kind, change.new.role) == ("modified", "lead-in")


def test_an_item_that_changes_list_is_more_than_moved():
    item = "the weight of each animal that arrives from abroad"
    old = one_section(
        ("A keeper must record—", ["births,", "deaths."]),
        ("A keeper may record—", ["moods,", f"{item}."]),
    )
    new = one_section(
        ("A keeper must record—", ["births,", "deaths,", f"{item}."]),
        ("A keeper may record—", ["moods."]),
    )
    (change,) = changes(old, new)
    assert change.kind == "modified"
    assert ("modal", "may", "must", "stronger") in change.signals


def test_a_list_with_both_conjunctions_reports_only_a_real_change_of_them():
    def duty(*items):
        return one_section(("A keeper must record—", list(items)))

    old = duty("births, and", "deaths, or", "escapes.")
    assert kinds(old, duty("births, and", "deaths, or", "escapes, or", "sales.")) == ["added"]
    assert "modified" in kinds(old, duty("births, or", "deaths, and", "escapes, and", "sales."))


def test_a_changed_heading_is_a_change():
    (change,) = changes(*(act(section(1, FEED, heading=h)) for h in ("Feeding", "Feeding times")))
    assert (change.kind, change.new.role) == ("modified", "heading")


def test_commencement_changes_no_word():
    old, new = act(section(1, FEED, attributes='Status="Prospective"')), act(section(1, FEED))
    assert listed(old, new) == [("section-1", "commenced", "")]
    assert kinds(old, new) == ["commenced"]


def test_a_wider_extent_is_a_change_but_a_first_stated_one_is_not():
    unstated, england, britain = (
        act(section(1, FEED, attributes=extent))
        for extent in ("", 'RestrictExtent="E+W"', 'RestrictExtent="E+W+S"')
    )
    assert changes(unstated, england) == []
    assert changes(england, britain)[0].signals == (("extent", "E+W", "E+W+S", ""),)


def test_a_dotted_repeal_is_a_removal():
    old = act(section(1, FEED), section(2, FENCE))
    new = act(section(1, FEED), section(2, ". . . . . . . . . . . ."))
    assert listed(old, new) == [("section-2", "removed", "")]


def test_a_repeal_says_so_and_names_the_repealing_act():
    old = read(formex("32099R0001", "02099R0001-20200101", [FEED]))
    new = read(formex("32099R0001", "02099R0001-20210101", [FEED], repealed_by="32099R0002"))
    comparison = compare(old, new)
    assert comparison.repealed
    assert {(p.kind, p.amendments[0].instrument) for p in comparison.provisions} == {
        ("removed", "32099R0002")
    }


def test_what_an_extract_leaves_out_is_not_removed():
    whole = act(section(1, FEED), section(2, FENCE))
    extract = replace(act(section(2, FENCE.replace("must", "may"))), partial=True)
    assert listed(whole, extract) == listed(extract, whole) == [("section-2", "modified", "")]
    with pytest.raises(DifferentActs, match="extract"):
        compare(act(section(1, FEED)), extract)


def test_two_different_acts_are_refused_by_name():
    with pytest.raises(DifferentActs, match="ukpga/2099/1 and ukpga/2099/2"):
        compare(act(section(1, FEED)), act(section(1, FEED), name="ukpga/2099/2"))


def test_each_change_is_tied_to_its_own_new_amendment():
    notes = "".join(
        f'<Commentary id="c{n}" Type="F"><Para><Text>Word substituted ({n}.3.2099) by '
        f'<Citation URI="{SITE}/id/ukpga/2099/{n}">an Act</Citation></Text></Para></Commentary>'
        for n in (7, 8, 9)
    )

    def by(n, words):
        return f'<Substitution ChangeId="d{n}" CommentaryRef="c{n}">{words}</Substitution>'

    feed = FEED.replace("every", by(7, "every"))
    old = act(section(1, feed, FENCE), notes=notes)
    new = act(
        section(1, feed.replace("twice", by(8, "once")), FENCE.replace("must", by(9, "may"))),
        notes=notes,
    )
    assert [[(m.instrument, m.commenced.day) for m in c.amendments] for c in changes(old, new)] == [
        [("ukpga/2099/8", 8)],
        [("ukpga/2099/9", 9)],
    ]


def table(*rows):
    parts = tuple(Statement(row, "Schedule 1", Role.ROW) for row in rows)
    return replace(
        one_section(FEED), provisions=(Provision("schedule-1", "Schedule 1", "", parts),)
    )


def test_a_row_is_known_by_its_first_cell():
    old = table("Lion | large cat | 40 m", "Tiger | large cat | 40 m")
    new = table("Puma | large cat | 40 m", "Tiger | large cat | 60 m")
    assert kinds(old, new) == ["removed", "added", "modified"]


def test_every_row_of_a_long_rewritten_table_finds_its_successor():
    rows = [f"Species s{n} | enclosure e{n % 7} | {n % 50} litres" for n in range(3000)]
    found = changes(table(*rows), table("Yak | none", *(f"{row} daily" for row in rows)))
    assert (
        [c.old.words for c in found[1:]]
        == [c.new.words.removesuffix(" daily") for c in found[1:]]
        == rows
    )
