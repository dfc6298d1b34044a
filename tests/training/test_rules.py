from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from classifier import LABELS, Prediction
from classifier.examples import Example
from regwatch.training import lessons
from regwatch.training.rules import find_rules, ruling
from tests.training.cast import MODALS, sentences


def said(label, confidence=0.99):
    return Prediction(
        label, {x: confidence if x == label else (1 - confidence) / 5 for x in LABELS}
    )


STORED = [(text, said(label)) for modal, label in MODALS.items() for text in sentences(modal)[:60]]


def corrections(modal, *labels, count=40, confidence=0.99):
    texts = sentences(modal)[-count:]
    return [(Example.labelled(text, *labels), said(MODALS[modal], confidence)) for text in texts]


def test_the_wording_behind_like_corrections_is_found():
    rules = find_rules(corrections("may only", "obligation", count=60), STORED)
    assert [rule.phrases for rule in rules] == [("may only",)]
    assert ruling(rules, "Pilots MAY ONLY land by day.", "prohibition") == "obligation"
    assert ruling(rules, "Pilots shall not land by day.", "prohibition") is None
    assert ruling(rules, "Pilots may land by day.", "permission") is None


def test_two_rules_are_told_apart():
    both = corrections("may only", "obligation", count=60) + corrections(
        "shall not", "none", count=60
    )
    rules = find_rules(both, STORED)
    assert ruling(rules, "A vet may only fly.", "prohibition") == "obligation"
    assert ruling(rules, "A vet shall not fly.", "prohibition") == "none"


def test_mending_the_models_hesitant_slips_makes_no_rule():
    assert find_rules(corrections("may only", "obligation", count=60, confidence=0.6), STORED) == []


def test_a_wording_on_which_reviewers_are_split_makes_no_rule():
    assert find_rules(corrections("may only", "obligation", "prohibition", count=60), STORED) == []
    confirmed = [
        (Example.labelled(t, "prohibition"), said("prohibition"))
        for t in sentences("may only")[100:140]
    ]
    assert find_rules(corrections("may only", "obligation", count=60) + confirmed, STORED) == []


@settings(max_examples=15)
@given(st.integers())
def test_random_labels_make_no_rule(seed):
    random = Random(seed)
    chosen = [
        (Example.labelled(t, random.choice(LABELS)), p) for t, p in random.sample(STORED, 100)
    ]
    assert find_rules(chosen, STORED) == []


def test_a_fifth_is_held_back_and_stays_held_back_as_corrections_grow():
    examples = [Example.labelled(text, "obligation") for text in sentences("shall")]
    _, early = lessons.split(examples[:100])
    learnt, held_back = lessons.split(examples)
    assert 0.12 < len(held_back) / len(examples) < 0.28
    assert set(early) <= set(held_back)
    assert not set(learnt) & set(held_back)


def test_reviewers_who_disagree_both_count():
    text = next(s for s in sentences("may") if lessons.fifth_of(s))
    (merged,), _ = lessons.split([Example.labelled(text, "power"), Example.labelled(text, "right")])
    assert dict(zip(LABELS, merged.target, strict=True)) == dict.fromkeys(LABELS, 0) | {
        "power": 0.5,
        "right": 0.5,
    }
