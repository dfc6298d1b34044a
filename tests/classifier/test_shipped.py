import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.classifier_scores import equality_act, found, regulatory
from classifier import LABELS, SHIPPED, describe
from classifier.checks import check_set

CHECKS = [example.text for example in check_set()]
DUTY = "The firm's agent must not co-sign the “short form” of notice in Article 4(1)(a)."


def shares(prediction):
    return pytest.approx(prediction.probabilities, abs=1e-4)


def test_importing_the_package_and_reading_a_manifest_needs_no_torch():
    script = (
        "import sys, classifier, classifier.checks, classifier.config, classifier.dataset\n"
        "import classifier.scoring, classifier.calibration, classifier.overlap\n"
        "classifier.verify(classifier.SHIPPED), classifier.describe(classifier.SHIPPED)\n"
        "sys.exit('torch' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_it_is_a_small_calibrated_model(shipped):
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) <= 15_000_000
    assert describe(SHIPPED).name == shipped.name
    assert shipped.calibration.examples >= 200


def test_it_passes_the_check_set(shipped):
    assert len(set(CHECKS)) == len(CHECKS) >= 290
    assert shipped.score(check_set()).accuracy >= 0.97


def test_it_agrees_with_the_public_sets(shipped, corpus):
    assert equality_act(shipped)[0] >= 0.95
    assert found(shipped, regulatory()) >= 0.93


@pytest.mark.parametrize("conditions", [12, 100])
def test_a_not_far_into_a_statement_counts(shipped, conditions):
    opening = (
        "Where " + "the keeper of the lock has received a notice from the owner of a barge, and "
    )
    opening += opening[6:] * conditions + "the river is high, the keeper"
    texts = [f"{opening} shall open the gates.", f"{opening} shall not open the gates."]
    assert len(opening.split()) > 180
    assert [p.label for p in shipped.predict(texts)] == ["obligation", "prohibition"]


@settings(max_examples=15)
@given(st.lists(st.sampled_from([*CHECKS, ""]), min_size=2, max_size=8))
def test_a_prediction_does_not_depend_on_its_batch(shipped, texts):
    for text, together in zip(texts, shipped.predict(texts), strict=True):
        assert shipped.predict([text])[0].probabilities == shares(together)


@pytest.mark.parametrize(
    "variant",
    [
        DUTY.upper(),
        DUTY.replace("'", "’").replace("-", "‑"),
        DUTY.replace("“", '"').replace("”", '"'),
        DUTY.replace("“", "``").replace("”", "''"),
        DUTY.replace(" ", "\u00a0"),
        DUTY.replace(" ", " \r\n\t"),
        DUTY.replace("must not", "mu\u00adst n\u200bot").replace("fi", "ﬁ"),
        DUTY.replace("4(1)(a).", "4 (1) (a)"),
        f"\ufeff3. {DUTY}",
        f"(b) {DUTY}",
    ],
)
def test_case_typography_and_numbering_make_no_difference(shipped, variant):
    assert shipped.predict([variant]) == shipped.predict([DUTY])


@pytest.mark.parametrize("text", ["", " \n", "…", "12 | 3,5 %", "(a)"])
def test_text_without_words_is_certainly_none(shipped, text):
    (prediction,) = shipped.predict([text])
    assert (prediction.label, prediction.probabilities["none"]) == ("none", 1.0)
    assert not prediction.duty and not prediction.uncertain


@settings(max_examples=40)
@given(st.text(max_size=60))
def test_any_text_gets_six_probabilities_and_an_explanation(shipped, text):
    (prediction,) = shipped.predict([text])
    assert tuple(prediction.probabilities) == LABELS
    assert sum(prediction.probabilities.values()) == pytest.approx(1)
    weights = shipped.explain(text)
    assert [word for word, _ in weights] == text.split()
    assert all(-1 <= weight <= 1 for _, weight in weights)


def test_no_statements_give_no_predictions_and_a_bare_string_is_refused(shipped):
    assert shipped.predict([]) == []
    with pytest.raises(TypeError, match="list of statements"):
        shipped.predict(DUTY)


@pytest.mark.parametrize("padding", [0, 40])
def test_an_explanation_points_at_the_words_that_decide(shipped, padding):
    text = "Where the tide is out and the light is poor, " * padding + "a pilot must not sail."
    weights = shipped.explain(text)
    assert max(weight for word, weight in weights if word in ("must", "not")) == 1
