from dataclasses import replace

import pytest

from classifier.prediction import Prediction
from regwatch.analysis.analyse import analyse
from regwatch.analysis.reading import Group, group, grouped, in_words, shift, side, summarise
from regwatch.law import Statement
from regwatch.law.document import Role
from tests.comparison.acts import act, by_keyword, one_section, report, section

KEPT = "A zoo is open in summer."


def read_as(old, new):
    changes = report(one_section(KEPT, *old), one_section(KEPT, *new)).changes
    return [group(change) for change in changes], in_words(summarise(changes))


@pytest.mark.parametrize(
    "old, new, expected, summary",
    [
        ("", "A keeper must tag it.", Group.NEW_DUTY, "1 obligation added"),
        (
            "A vet may tag it.",
            "A vet must tag it.",
            Group.NEW_DUTY,
            "1 obligation added; 1 permission removed",
        ),
        (
            "A vet must tag it.",
            "A vet must not tag it.",
            Group.NEW_DUTY,
            "1 obligation removed; 1 prohibition added",
        ),
        ("A vet must pay £5.", "A vet must pay £9.", Group.ALTERED_DUTY, "1 obligation altered"),
        ("A vet must tag it.", "", Group.REMOVED_DUTY, "1 obligation removed"),
        ("A vet may tag it.", "", Group.LOST_PERMISSION, "1 permission removed"),
        ("“zoo” means a park.", "“zoo” means a park or farm.", Group.DEFINITION, "1 change"),
        (
            "This Act applies to zoos.",
            "This Act applies to zoos and farms.",
            Group.SCOPE,
            "1 change",
        ),
        ("A vet must tag it.", "A vet, must tag it.", Group.MINOR, "No change of substance"),
    ],
)
def test_each_change_has_its_place_in_the_order(old, new, expected, summary):
    assert read_as(filter(None, [old]), filter(None, [new])) == ([expected], summary)


def test_a_new_list_counts_its_items_and_not_its_frame():
    new = ("A keeper must record—", ["births, and", "deaths,"], "in a register.")
    assert read_as([], [new])[1] == "2 obligations added"


def test_new_closing_words_alter_an_old_list():
    old = ("A keeper must record—", ["births, and", "deaths,"])
    assert read_as([old], [(*old, "unless the zoo is closed.")])[1] == "1 obligation altered"


def test_a_duty_that_commences_comes_before_one_that_is_altered():
    old = act(
        section(1, "A vet must pay £5."),
        section(2, "A keeper must tag it.", attributes='Status="Prospective"'),
    )
    new = act(section(1, "A vet must pay £9."), section(2, "A keeper must tag it."))
    assert list(grouped(report(old, new))) == [Group.COMMENCED_DUTY, Group.ALTERED_DUTY]


def test_a_wavering_model_makes_no_new_duty():
    def wavering(texts):
        return [
            Prediction("obligation", {"obligation": 0.52, "none": 0.48})
            if "tiger" in text
            else Prediction("none", {"obligation": 0.48, "none": 0.52})
            for text in texts
        ]

    old, new = one_section("A lion is to be fed daily."), one_section("A tiger is to be fed daily.")
    (change,) = analyse(old, new, wavering, "").changes
    assert group(change) is Group.ALTERED_DUTY
    assert shift(change) == pytest.approx(0.04)


def test_a_possible_duty_is_put_forward_until_a_person_says_otherwise():
    (change,) = report(one_section(KEPT), one_section(KEPT, "Lions are to be fed.")).changes
    statement, likely = change.new.statement, replace(change.new.prediction, duty=True)
    assert group(replace(change, new=side(statement, likely))) is Group.NEW_DUTY
    assert group(replace(change, new=side(statement, likely, "none"))) is Group.OTHER


def test_quoted_text_is_no_duty_of_this_act():
    quoted = Statement("A keeper must tag it.", "section 1", quoted=True)
    assert side(quoted, by_keyword([quoted.text])[0]).label == "none"


def test_a_row_binds_only_if_it_has_a_verb():
    (ban,) = by_keyword(["must not"])
    rows = [Statement(words, "Annex", Role.ROW) for words in ("No | Country", "Lion | must be fed")]
    assert [side(row, ban).label for row in rows] == ["none", "prohibition"]


def test_a_changed_definition_lists_the_untouched_duties_that_use_the_term():
    def version(meaning, fee):
        return one_section(
            f"“local authority” means {meaning}.",
            "Local authorities must inspect zoos.",
            "A local authority may charge for that.",
            "A nonlocal authority must keep away.",
            f"A local authority must pay £{fee}.",
        )

    definition, _ = report(version("a council", 5), version("a council or parish", 9)).changes
    assert [user.statement.citation for user in definition.affected] == ["section 1(2)"]


def test_both_sides_are_scored_in_one_call():
    calls = []

    def predict(texts):
        calls.append(texts)
        return by_keyword(texts)

    analyse(one_section("A vet may tag it."), one_section("A vet must tag it."), predict, "")
    assert calls == [["A vet may tag it.", "A vet must tag it."]]


@pytest.mark.parametrize(
    ("corrections", "expected", "summary"),
    [
        ({"new": "right"}, Group.OTHER, "1 right altered"),
        ({"new": "prohibition"}, Group.ALTERED_DUTY, "1 prohibition altered"),
        ({"old": "right"}, Group.ALTERED_DUTY, "1 obligation altered"),
        (
            {"old": "right", "new": "obligation"},
            Group.NEW_DUTY,
            "1 obligation added; 1 right removed",
        ),
    ],
)
def test_correcting_one_wording_does_not_turn_the_law(corrections, expected, summary):
    old, new = (one_section(KEPT, f"A vet must pay within {days} days.") for days in (30, 10))
    (change,) = report(old, new).changes
    for name, label in corrections.items():
        was = getattr(change, name)
        change = replace(change, **{name: side(was.statement, was.prediction, label)})
    assert (group(change), in_words(summarise([change]))) == (expected, summary)
