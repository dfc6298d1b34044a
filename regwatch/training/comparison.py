"""A candidate beside the active model, and the verdict. Free of Django and torch."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import comb
from typing import Any

from classifier import LABELS, Prediction
from classifier.examples import Example
from classifier.scoring import score

CHECK_SET, HELD_BACK = "Check set", "Held-back corrections"
TEST_ACTS, UPLOAD_TEST = "Test acts of the data set", "Held-back rows of the file"

MIN_HELD_BACK = 10
LUCK = 0.1  # the most likely that a lead may be to have come about by chance


class Verdict(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    TOO_FEW = "too-few"
    SAME = "same"


@dataclass(frozen=True)
class Trial:
    """Both models on one set of statements that neither trained on."""

    name: str
    active: dict[str, Any]  # as Scores.as_dict gives them
    candidate: dict[str, Any]
    won: int  # statements that only the candidate got right
    lost: int
    left_aside: int = 0  # overruled by a correction or a house rule

    @property
    def count(self) -> int:
        return int(self.active["count"])

    @property
    def clear_win(self) -> bool:
        """A sign test, since on random labels a candidate is often a statement or two ahead."""
        differing = self.won + self.lost
        as_good = sum(comb(differing, wins) for wins in range(self.won, differing + 1))
        return bool(as_good / 2**differing <= LUCK)


def trial(
    name: str,
    examples: Sequence[Example],
    active: Sequence[Prediction],
    candidate: Sequence[Prediction],
    left_aside: int = 0,
) -> Trial:
    outcomes = [
        (_right(before, example), _right(after, example))
        for example, before, after in zip(examples, active, candidate, strict=True)
    ]
    return Trial(
        name,
        score(active, examples).as_dict(),
        score(candidate, examples).as_dict(),
        won=outcomes.count((False, True)),
        lost=outcomes.count((True, False)),
        left_aside=left_aside,
    )


def judge(checks: Trial, held_back: Trial) -> tuple[Verdict, list[str]]:
    """The verdict, and a sentence for each of its grounds."""
    loses = checks.lost > checks.won
    grounds = [f"It {'loses' if loses else 'holds up'} on the check set: {_tally(checks)}."]
    if held_back.count < MIN_HELD_BACK:
        grounds.append(
            f"Too few test statements for a verdict on the corrections: {held_back.count} held "
            f"back, and {MIN_HELD_BACK} are needed."
        )
        return Verdict.WORSE if loses else Verdict.TOO_FEW, grounds
    if held_back.clear_win:
        outcome = "beats the active model"
    elif held_back.won > held_back.lost:
        outcome = "does not beat the active model by more than chance"
    else:
        outcome = "does not beat the active model"
    grounds.append(f"It {outcome} on the held-back corrections: {_tally(held_back)}.")
    return Verdict.BETTER if held_back.clear_win and not loses else Verdict.WORSE, grounds


def _right(prediction: Prediction, example: Example) -> bool:
    return example.target[LABELS.index(prediction.label)] == max(example.target)


def _tally(found: Trial) -> str:
    before = round(found.active["accuracy"] * found.count)
    return f"{before + found.won - found.lost} of {found.count} right, against {before}"
