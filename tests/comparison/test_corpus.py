import random

import pytest

from benchmarks import planted
from benchmarks.answer_key import document, file_of, judge, pairs
from regwatch.law import compare

MONEY_LAUNDERING = "eu/acts/32015L0849/02015L0849-"


@pytest.mark.parametrize(
    "act, formats",
    [
        ("32015L0849", ("formex", "formex")),
        ("32015L0849", ("html", "html")),
        ("32014R0600", ("html", "formex")),
        ("ukpga-2018-12", ("clml", "clml")),
    ],
)
def test_real_versions_agree_with_the_answer_key(corpus, act, formats):
    compared = 0
    for pair in pairs(corpus):
        if pair.new.parent.name == act and all(
            files := list(map(file_of, pair[:2], formats, strict=True))
        ):
            old, new = map(document, files)
            verdict = judge(pair, old, new, compare(old, new))
            assert (verdict.missed, verdict.false_alarms) == (set(), set()), pair.new.name
            compared += 1
    assert compared


def test_deleted_points_are_shown_with_the_act_that_deleted_them(corpus):
    old, new = (document(corpus / f"{MONEY_LAUNDERING}{day}.fmx4") for day in (20240709, 20241230))
    article = next(p for p in compare(old, new).provisions if p.id == "article-2")
    assert [(c.kind, c.old.citation, c.amendments[0].instrument) for c in article.changes] == [
        ("removed", f"Article 2(1)(3)({point})", "32023R1113") for point in "gh"
    ]


def test_an_extract_differs_from_its_act_only_in_its_own_section(corpus):
    folder = corpus / "uk/clml/ukpga-2018-12"
    whole, extract = (
        document(folder / "enacted.xml"),
        document(folder / "2026-06-19.section-157.xml"),
    )
    assert [provision.id for provision in compare(whole, extract).provisions] == ["section-157"]


def test_planted_edits_are_found_and_planted_renumbering_only_moves(corpus):
    data = planted.text_of(corpus / f"{MONEY_LAUNDERING}20241230.fmx4")
    assert dict(planted.edits(data, random.Random(0))) == dict.fromkeys(planted.EDITS, True)
    assert set(planted.renumbering(data)) == {"moved"}
