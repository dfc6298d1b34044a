import pytest

from tests.comparison.acts import only_change

# The words around the change, the words before and after it, and the signals expected.
CASES = [
    ("A keeper {} tag it.", "may", "must", [("modal", "may", "must", "stronger")]),
    ("A keeper {} tag it.", "shall", "should", [("modal", "shall", "should", "weaker")]),
    ("A keeper {} tag it.", "shall", "must", []),
    ("A keeper {} tag it.", "must", "must not", [("negation", "", "not", "added")]),
    ("A keeper {} tag it.", "cannot", "can", [("negation", "not", "", "removed")]),
    ("This {} to zoos.", "applies", "does not apply", [("negation", "", "not", "added")]),
    ("It is {} to tag it.", "lawful", "unlawful", [("negation", "lawful", "unlawful", "added")]),
    ("Tag it {} Monday.", "by", "not later than", []),
    (
        "Within {} it is tagged.",
        "30 days",
        "10 days",
        [("time-limit", "30 days", "10 days", "shorter")],
    ),
    (
        "Tag it within {}.",
        "72 hours",
        "one week",
        [("time-limit", "72 hours", "one week", "longer")],
    ),
    (
        "Tag it within {}.",
        "5 days",
        "5 working days",
        [("time-limit", "5 days", "5 working days", "longer")],
    ),
    (
        "Tag each animal {}.",
        "annually",
        "quarterly",
        [("time-limit", "annually", "quarterly", "shorter")],
    ),
    ("Tag it within {}.", "12 months", "one year", []),
    (
        "The fine is {}.",
        "£5,000",
        "£17.5 million",
        [("amount", "£5,000", "£17.5 million", "higher")],
    ),
    (
        "The fine is {}.",
        "EUR 10 000",
        "EUR 9 500",
        [("amount", "EUR 10 000", "EUR 9 500", "lower")],
    ),
    ("The fine is {}.", "EUR 20", "£18", [("amount", "EUR 20", "£18", "")]),
    ("The share is {}.", "0,125 %", "0,5 %", [("amount", "0,125 %", "0,5 %", "higher")]),
    ("A zoo has {} keepers.", "two", "twenty-five", [("amount", "two", "twenty-five", "higher")]),
    (
        "A keeper is {}.",
        "18 years old",
        "16 years old",
        [("amount", "18 years old", "16 years old", "lower")],
    ),
    (
        "By {} it is tagged.",
        "1 May 2098",
        "30 April 2098",
        [("date", "1 May 2098", "30 April 2098", "earlier")],
    ),
    ("It is tagged by {}.", "2097", "2099", [("date", "2097", "2099", "later")]),
    (
        "Tag each animal{}.",
        "",
        " unless it is ill",
        [("exception", "", "unless it is ill", "added")],
    ),
    (
        "Tag each animal{}.",
        " other than a bee",
        "",
        [("exception", "other than a bee", "", "removed")],
    ),
    (
        "{} must tag each animal.",
        "A keeper",
        "The council",
        [("addressee", "A keeper", "The council", "")],
    ),
    (
        "If it is ill, {} must tag it.",
        "a keeper",
        "a vet",
        [("addressee", "a keeper", "a vet", "")],
    ),
    ("{} must tag each animal.", "The authority", "Authorities", []),
    ("{} must be sent by post.", "A notice", "A licence", []),
    ("Tag lions {} tigers.", "or", "and", [("conjunction", "or", "and", "")]),
    (
        "Tag it under {}.",
        "Article 30",
        "Article 10(2)",
        [("cross-reference", "Article 30", "Article 10(2)", "")],
    ),
    (
        "Tag it under {}.",
        "Article 1(2)",
        "Article 2(1)",
        [("cross-reference", "Article 1(2)", "Article 2(1)", "")],
    ),
    ("Tag it as required under {}.", "point (c) of Article 2(1)", "Article 2(1), point (c)", []),
    (
        "Tag it as required under {}.",
        "Directive 2097/1/EU of 1 May 2097",
        "Directive 2098/4/EU of 2 June 2098",
        [("cross-reference", "Directive 2097/1/EU", "Directive 2098/4/EU", "")],
    ),
    ("Tag it under {} daily.", "Articles 5 and 6", "Article 5 and Article 6", []),
    ("The plant is over {} in size.", "20 MW", "50 tonnes", []),
    ("It has the code {} in the list.", "74121000-3", "79210000-9", []),
    ("Tag it under Regulation (EC) {} daily.", "1/2097", "No 1/2097", []),
    ("A keeper {} not tag it.", "may", "shall", []),
    ("Tag it under {} daily.", "Article 30(2)", "paragraph (2) of Article 30", []),
    ("Tag it unless it is ill or {}it is wild.", "unless ", "", []),
    ("Tag it under {} daily.", "paragraphs 1, 2 and 3", "paragraphs 1 to 3", []),
    ("Tag it under {} daily.", "Article 9(1), Article 9(3)", "Article 9(1) and (3)", []),
    ("“zoo” means a {} of animals.", "park", "collection", [("definition", "zoo", "zoo", "")]),
    ("Within 30 days a keeper must not {} it under Article 5.", "sell", "lend", []),
]


@pytest.mark.parametrize("frame, old, new, expected", CASES)
def test_a_change_says_how_the_duty_changed(frame, old, new, expected):
    change = only_change(frame.format(old), frame.format(new))
    assert change.kind == "modified"
    assert list(change.signals) == expected


def test_several_signals_come_in_the_order_to_read_them():
    change = only_change(
        "Under section 4 a keeper may pay £50 to the council within 30 days.",
        "Under section 5 a keeper must pay £80 to the council within 10 days.",
    )
    assert [signal.name for signal in change.signals] == [
        "modal",
        "time-limit",
        "amount",
        "cross-reference",
    ]
