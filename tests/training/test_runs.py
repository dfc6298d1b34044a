import json
import subprocess
import sys
from dataclasses import asdict

import pytest

from classifier.files import Row
from regwatch.alerts.models import Subscription
from regwatch.audit.models import Entry
from regwatch.jobs import retrain
from regwatch.jobs.corrections import correct
from regwatch.jobs.impact import Stored
from regwatch.jobs.rescore import finish, promote
from regwatch.jobs.runner import drain
from regwatch.labels.models import TrainedModel
from regwatch.labels.registry import active_model
from regwatch.training import replay
from regwatch.training.learning import Learner
from regwatch.training.models import Run
from regwatch.training.options import Options
from regwatch.training.orders import CANDIDATE, Order
from regwatch.training.process import TrainingFailed
from regwatch.training.rules import Rule
from regwatch.training.switching import Refused
from tests.processes import Installation
from tests.training.cast import sentences, statement, tiny, work


@pytest.fixture
def children(monkeypatch):
    started, popen = [], subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: started.append(popen(*a, **k)) or started[-1]
    )
    return started


def run_with(monkeypatch, interruption):
    """A real run, which is interrupted as soon as its process has started."""
    run, beat, models = (
        retrain.start(Options(), "by a test"),
        retrain._beat,
        TrainedModel.objects.count(),
    )
    monkeypatch.setattr(retrain, "_beat", lambda *args: (interruption(run), beat(*args)))
    drain(retrain.retrain)
    run.refresh_from_db()
    assert TrainedModel.objects.count() == models
    return run


def test_a_fresh_install_retrains_with_nothing_to_learn(tmp_path):
    with Installation(tmp_path) as regwatch:
        assert "nothing new to learn" in regwatch.run("retrain").stdout
        regwatch.program = (sys.executable, "-X", "importtime", "-m", "regwatch")
        listing = regwatch.run("models", "--json")
    shipped, candidate = json.loads(listing.stdout)
    assert (shipped["active"], candidate["active"]) == (True, False)
    assert candidate["parent"] == shipped["name"] != candidate["name"]
    assert " torch\n" not in listing.stderr


def test_cancel_ends_the_process_and_leaves_nothing(first, admin, children, monkeypatch, settings):
    run = run_with(monkeypatch, lambda run: retrain.cancel(run, admin))
    assert (run.state, run.problem) == ("cancelled", "Cancelled by Admin.")
    assert children[0].returncode < 0
    assert not (settings.HOME / "training").exists()


def test_a_killed_process_ends_the_run_as_failed(first, children, monkeypatch):
    run = run_with(monkeypatch, lambda _: children[0].kill())
    assert run.state == "failed"
    assert "was killed" in run.problem
    assert "failed" in Entry.objects.first().summary
    assert active_model() == first


def test_the_process_ends_with_its_worker_and_clears_up(tmp_path):
    command = [sys.executable, "-m", "regwatch.training.child", tmp_path]
    subprocess.run(command, stdin=subprocess.DEVNULL, timeout=60)
    assert not tmp_path.exists()


def test_a_run_whose_worker_died_is_failed_and_not_started_again(first, children):
    run = retrain.start(Options(), "by a test")
    Run.objects.update(state="running")
    drain(retrain.retrain)
    run.refresh_from_db()
    assert (run.state, run.problem, children) == ("failed", retrain.STOPPED, [])
    assert retrain.start(Options(), "again").is_open


def test_a_run_hands_on_the_rules_of_its_parent(first, second, admin, monkeypatch):
    rules = [Rule((word,), ("none",), "power", 9) for word in ("deemed", "treated")]
    Run.objects.update(findings={"rules": [asdict(rules[0])], "inherited": [asdict(rules[1])]})
    finish(promote(second, admin))
    handed = []

    def train_apart(order, folder, _):
        order.write(folder)
        handed.extend(Order.read(folder).parent_rules)
        raise TrainingFailed("That is all.")

    monkeypatch.setattr(retrain, "train_apart", train_apart)
    retrain.start(Options(), "by a test")
    drain(retrain.retrain)
    assert handed == rules


def test_corrections_learnt_beside_a_file_are_nothing_new_with_or_without_it(
    news, admin, monkeypatch
):
    def train_here(order, folder, _):
        return Learner(order, lambda *_: None).run(folder / CANDIDATE)

    def finished(rows=()):
        run = retrain.start(Options(), "by a test", rows=rows)
        drain(retrain.retrain)
        run.refresh_from_db()
        return run

    monkeypatch.setattr(retrain, "train_apart", train_here)
    monkeypatch.setattr(replay, "REPLAYED", 100)
    correct({statement(words): "power" for words in sentences("may")[:4]}, admin)
    file = [Row(words, "right") for words in sentences("shall")[:4]]
    finish(promote(finished(file).candidate, admin, "To try it."))
    assert [finished().verdict, finished(file).verdict] == ["same", "same"]
    correct({statement(words): "power" for words in sentences("may")[4:8]}, admin)
    assert finished().verdict in ("worse", "too-few")


def test_runs_take_turns(first):
    retrain.start(Options(), "by a test")
    with pytest.raises(Refused, match="already under way"):
        retrain.start(Options(), "by another")


def test_a_full_run_with_no_labels_is_refused_at_once(first):
    with pytest.raises(Refused, match="needs a labelled file"):
        retrain.start(Options("fusion"), "by a test")


def test_a_run_starts_once_after_the_set_number_of_corrections(news, admin, settings):
    settings.RETRAIN_AFTER = 3
    for count, words in enumerate(sentences("may")[:4], 1):
        correct({statement(words): "power"}, admin)
        work(retrain.retrain_when_due)
        assert Run.objects.count() == (count >= 3)
        Run.objects.update(state="failed")
    assert Run.objects.get().origin == "after 3 new corrections"


def test_flips_and_the_past_years_alerts_are_counted_for_both_models(news, first, admin):
    Subscription.objects.create(user=admin, act=news.act, duties_only=True)
    correct({statement(sentences("may only")[0]): "prohibition"}, admin)
    stored = Stored()
    predictions = tiny(may_only="permission").predict(stored.texts.values())
    after = dict(zip(stored.texts, predictions, strict=True))
    flips = stored.flips(Run(), first, after)
    assert sum(" may only " in flip.statement.text for flip in flips) == 32
    assert stored.alerts(first, after) == {
        "active": {"alerts": 1, "duty_alerts": 1, "duty_changes": 3, "narrowed": 1},
        "candidate": {"alerts": 1, "duty_alerts": 0, "duty_changes": 0, "narrowed": 0},
    }
