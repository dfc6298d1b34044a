import pytest

from regwatch.training.comparison import Trial, Verdict, judge


def trial(count, won, lost):
    scores = {"count": count, "accuracy": 0.5}
    return Trial("", scores, scores, won, lost)


@pytest.mark.parametrize(
    ("checks", "held_back", "verdict", "words"),
    [
        ((300, 1, 1), (20, 9, 0), Verdict.BETTER, "beats the active model"),
        ((300, 0, 1), (20, 9, 0), Verdict.WORSE, "loses on the check set"),
        ((300, 0, 0), (20, 0, 0), Verdict.WORSE, "does not beat"),
        ((300, 0, 0), (20, 2, 0), Verdict.WORSE, "by more than chance"),
        ((300, 0, 0), (9, 4, 0), Verdict.TOO_FEW, "Too few test statements for a verdict"),
        ((300, 0, 5), (0, 0, 0), Verdict.WORSE, "loses on the check set"),
    ],
)
def test_verdicts(checks, held_back, verdict, words):
    found, grounds = judge(trial(*checks), trial(*held_back))
    assert found == verdict
    assert words in " ".join(grounds)
