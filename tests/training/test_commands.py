import json

import pytest
from click.testing import CliRunner

from regwatch.cli import regwatch
from regwatch.jobs import rescore, retrain
from regwatch.labels.registry import active_model


def full_disk(*_):
    raise OSError("No space left on device")


@pytest.fixture
def failure(monkeypatch, caplog):
    """What a failing command says, which must be all that it says."""
    monkeypatch.setattr("regwatch.home.open_home", lambda: None)

    def failure(*arguments):
        done = CliRunner().invoke(regwatch, arguments, standalone_mode=False)
        assert not [record for record in caplog.records if record.exc_info]
        return str(done.exception)

    return failure


def test_a_run_that_breaks_names_the_cause_without_a_traceback(first, failure, monkeypatch):
    monkeypatch.setattr(retrain, "train_apart", full_disk)
    monkeypatch.setattr("regwatch.cli.retrain._follow", lambda *_: None)
    assert "No space left" in failure("retrain")


@pytest.mark.parametrize(
    ("step", "said", "made"),
    [("classify_more", "is not active yet", False), ("relabel", "re-scoring failed", True)],
)
def test_a_promotion_that_breaks_says_how_far_it_got(
    news, second, failure, monkeypatch, step, said, made
):
    monkeypatch.setattr(rescore, step, full_disk)
    message = failure("promote", second.name)
    assert said in message
    assert "No space left" in message
    assert (active_model() == second) == made


@pytest.mark.parametrize(("room", "said"), [(0, "bad rows (1)"), (-1, "larger than")])
def test_a_labelled_file_may_be_as_large_as_the_limit(failure, monkeypatch, tmp_path, room, said):
    size = (tmp_path / "labels.csv").write_text("text,label\nA firm must pay.,duty\n")
    monkeypatch.setattr("classifier.files.MAX_BYTES", size + room)
    assert said in failure("retrain", "--labels", str(tmp_path / "labels.csv"))


@pytest.mark.parametrize(("epochs", "taken"), [(0, False), (1, True), (100, True), (101, False)])
def test_a_full_run_has_from_1_to_100_epochs(first, failure, epochs, taken):
    said = failure("retrain", "--full", "fusion", "--epochs", str(epochs))
    assert ("needs a labelled file" if taken else "not in the range") in said


def test_a_bad_row_is_named_in_one_harmless_line():
    row = json.dumps({"text": "A firm must pay.", "label": "a\nLine 9: \x1b[2J"})
    done = CliRunner().invoke(regwatch, ["retrain", "--labels", "-"], input=row, color=True)
    (line,) = done.stdout.splitlines()
    assert line.startswith('Line 1: "a Line 9: \ufffd[2J" is not a label')
