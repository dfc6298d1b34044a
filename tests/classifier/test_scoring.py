import numpy as np
import pytest

from classifier import LABELS, Prediction
from classifier.calibration import Calibration, softmax
from classifier.examples import Example
from classifier.overlap import NearCopies
from classifier.scoring import score
from tests.classifier.conftest import toy


def overconfident(count, seed):
    """Scores three times too large for the labels, which are drawn from the true probabilities."""
    random = np.random.default_rng(seed)
    honest = random.normal(size=(count, len(LABELS))) * 3
    labels = [LABELS[random.choice(len(LABELS), p=shares)] for shares in softmax(honest)]
    return honest * 3, [Example.labelled("words", label) for label in labels]


def test_calibration_finds_the_temperature_and_puts_forward_99_in_100_duties():
    calibration = Calibration.fit(*overconfident(4000, seed=0))
    scores, examples = overconfident(4000, seed=1)
    before = score(Calibration().predictions(scores), examples)
    after = score(calibration.predictions(scores), examples)
    assert calibration.temperature == pytest.approx(3, abs=0.15)
    assert after.calibration_error < 0.03 < before.calibration_error
    assert after.duties_put_forward == pytest.approx(0.99, abs=0.007)
    assert after.accuracy_when_certain > after.accuracy + 0.1


def test_too_few_statements_leave_the_calibration_as_it_was(tiny):
    assert tiny.calibrated(toy()[:50]) is tiny


def said(label, confidence=1.0):
    return Prediction(label, {label: confidence})


def test_scores_are_those_worked_out_by_hand():
    truths = ["obligation", "obligation", "prohibition", "none"]
    predictions = [
        said("obligation", 0.95),
        said("none", 0.55),
        said("obligation", 0.91),
        said("none"),
    ]
    scores = score(predictions, [Example.labelled("words", label) for label in truths])
    assert scores.accuracy == 0.5
    assert scores.macro_f1 == pytest.approx((1 / 2 + 0 + 2 / 3) / 3)
    assert scores.duty_recall == pytest.approx(2 / 3)
    assert scores.confusion[0] == [1, 0, 0, 0, 0, 1]
    assert [b.count for b in scores.reliability] == [1, 3]
    assert scores.calibration_error == pytest.approx((0.55 + (2.86 - 2)) / 4)


def test_either_side_of_an_even_split_is_right():
    split = Example.labelled("words", "power", "permission")
    predictions = [said("power"), said("permission"), said("none")]
    assert score(predictions, [split] * 3).accuracy == pytest.approx(2 / 3)


def test_a_near_copy_is_found_and_a_statement_on_the_same_subject_is_not():
    text = (
        "The miller shall send the weights of each sack to the clerk of the market under Article 3."
    )
    copies = NearCopies([text])
    assert text.replace("The miller", "A baker").replace("3", "12a(4)") in copies
    assert "The miller shall send the sacks to the market." not in copies
