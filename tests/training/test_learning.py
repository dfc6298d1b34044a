"""What a run learns, on a tiny model. benchmarks.retraining measures the shipped one."""

from random import Random

import pytest

import classifier
from classifier.checks import check_set
from classifier.dataset import Dataset, Record
from classifier.examples import Example
from classifier.text import key
from regwatch.training import learning, lessons, replay
from regwatch.training.comparison import CHECK_SET, HELD_BACK, TEST_ACTS, Verdict
from regwatch.training.options import Options
from regwatch.training.orders import Order
from regwatch.training.rules import Rule
from tests.classifier.conftest import encoder  # noqa: F401
from tests.training.cast import MODALS, labelled, sentences, tiny

STORED = [s for modal in MODALS for s in sentences(modal)[:60]]
RULE = [Example.labelled(s, "obligation") for s in sentences("may only")[60:160]]
UNSEEN = sentences("may only")[200:]


@pytest.fixture
def learn(tmp_path, monkeypatch):
    monkeypatch.setattr(replay, "REPLAYED", 1500)
    tiny().save(tmp_path / "parent")

    def learn(corrections=(), options=Options(), uploaded=(), stored=STORED, **fields):  # noqa: B008
        fields = {"parent_learnt": []} | fields
        parent = str(tmp_path / "parent")
        order = Order(
            options, parent, corrections=corrections, uploaded=uploaded, stored=stored, **fields
        )
        outcome = learning.Learner(order, lambda *_: None).run(tmp_path / "candidate")
        return outcome, classifier.load(tmp_path / "candidate")

    return learn


@pytest.fixture
def trained_on(monkeypatch):
    texts, train = set(), learning.train

    def spy(start, examples, *args, **options):
        texts.update(key(example.text) for example in examples)
        return train(start, examples, *args, **options)

    monkeypatch.setattr(learning, "train", spy)
    return texts


def share(model, texts, label):
    return sum(p.label == label for p in model.predict(texts)) / len(texts)


def data_set(folder):
    parts = {"train": (0, 100), "tuning": (100, 110), "calibration": (110, 150), "test": (150, 170)}
    records = [
        Record(text, label, "random", part, "", "", "")
        for part, span in parts.items()
        for modal, label in MODALS.items()
        for text in sentences(modal)[slice(*span)]
    ]
    Dataset(records, []).write(folder)
    return str(folder)


def test_a_house_rule_spreads_to_unseen_statements_and_nothing_else_moves(learn, trained_on):
    checks = [example.text for example in check_set()]
    outcome, candidate = learn(RULE, stored=STORED + checks)
    assert share(tiny(), UNSEEN, "prohibition") == 1
    assert share(candidate, UNSEEN, "obligation") >= 0.9
    for modal in MODALS.keys() - {"may only"}:
        assert share(candidate, sentences(modal)[200:], MODALS[modal]) == 1
    trials = {trial.name: trial for trial in outcome.trials}
    assert trials[HELD_BACK].clear_win
    assert trials[CHECK_SET].left_aside > 0
    assert not trained_on & {key(e.text) for e in [*check_set(), *lessons.split(RULE)[1]]}
    assert candidate.calibration == tiny().calibration
    assert "keeps the parent's" in outcome.notes[0]


def test_random_corrections_are_flagged_as_worse(learn):
    random = Random(1)
    noise = [
        Example.labelled(s, random.choice(classifier.LABELS)) for s in random.sample(STORED, 100)
    ]
    outcome, _ = learn(noise)
    assert (outcome.verdict, outcome.rules) == (Verdict.WORSE, [])


def test_corrections_that_the_parent_has_learnt_are_nothing_new(learn):
    outcome, candidate = learn(RULE, parent_learnt=[lessons.digest(lessons.split(RULE)[0])])
    assert outcome.grounds[0] == "There was nothing new to learn."
    assert candidate.name == tiny().name


def test_the_parents_house_rule_does_not_spoil_a_later_calibration(learn, tmp_path):
    tiny(may_only="permission").save(tmp_path / "parent")
    rule = Rule(("may only",), ("prohibition",), "permission", 80)
    later = [Example.labelled(text, "power") for text in sentences("is empowered to")[200:210]]
    outcome, candidate = learn(later, parent_rules=[rule], dataset=data_set(tmp_path / "data"))
    assert candidate.calibration.examples == 240
    assert not any(prediction.duty for prediction in candidate.predict(UNSEEN))
    assert outcome.inherited == [rule]


def test_a_full_run_on_the_data_set_is_calibrated_and_tested_on_other_acts(learn, tmp_path):
    options = Options("combined", "focal", fresh_vectors=True, epochs=4)
    outcome, candidate = learn(options=options, dataset=data_set(tmp_path / "data"))
    assert candidate.network.architecture.name == "combined"
    assert candidate.calibration.examples == 280
    (tested,) = [trial for trial in outcome.trials if trial.name == TEST_ACTS]
    assert tested.candidate["accuracy"] > 0.9


@pytest.mark.parametrize("architecture", ["fusion", "transformer"])
def test_a_full_run_on_a_small_file_keeps_the_parents_calibration(learn, architecture, encoder):  # noqa: F811
    options = Options(architecture, encoder=encoder, epochs=1)
    outcome, candidate = learn(options=options, uploaded=labelled(20))
    assert candidate.network.architecture.name == architecture
    assert "too few true labels" in outcome.notes[0]
    assert outcome.trials[-1].name == "Held-back rows of the file"
