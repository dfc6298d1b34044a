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
