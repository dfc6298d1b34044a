"""House rules: the wordings on which a team overrules the model on purpose.

Replaying a model's own predictions would teach it the opposite of such corrections, since the
stored acts hold many more statements of the kind than anybody has corrected. So the rule behind
them is found first. It relabels the replay, and says which test statements to leave aside.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log
from statistics import median
from typing import Any, Self

from classifier import LABELS, Prediction
from classifier.examples import Example
from classifier.text import key

LONGEST_PHRASE = 4  # words
MIN_CORRECTIONS = 5
MIN_EVIDENCE = 20.0  # a log-likelihood ratio, far above the best of many phrases by chance
WORD_BONUS = 0.25  # in the same unit, so that of two wordings that fit the narrower wins
PAIR_COST = 8.0
MIN_AGREEMENT = 0.8  # among the corrections that a rule would cover
# A model's slips lie among the statements that it was least sure of. A rule's corrections do not.
SLIPS = 0.2

type Wording = tuple[str, ...]


@dataclass(frozen=True)
class Rule:
    """A statement that holds all the phrases, and had an overruled label, takes this one."""

    phrases: Wording
    overruled: tuple[str, ...]
    label: str
    corrections: int

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        phrases, labels = tuple(fields["phrases"]), tuple(fields["overruled"])
        return cls(phrases, labels, fields["label"], fields["corrections"])

    def __str__(self) -> str:
        wording = " with ".join(f"“{phrase}”" for phrase in self.phrases)
        return f"{wording} is {self.label}, not {' or '.join(self.overruled)}"

    def covers(self, text: str, label: str) -> bool:
        return label in self.overruled and _holds(_padded(text), self.phrases)


def ruling(rules: Iterable[Rule], text: str, label: str) -> str | None:
    """The label that a house rule puts in place of this one."""
    return next((rule.label for rule in rules if rule.covers(text, label)), None)


def overruled(examples: Iterable[Example], rules: Sequence[Rule]) -> list[Example]:
    return [
        Example.labelled(e.text, label) if (label := ruling(rules, e.text, e.label)) else e
        for e in examples
    ]


@dataclass(frozen=True)
class _Case:
    words: str
    predicted: str
    confidence: float
    corrected: str = ""  # also empty where reviewers are evenly split


def find_rules(
    corrections: Iterable[tuple[Example, Prediction]], others: Iterable[tuple[str, Prediction]]
) -> list[Rule]:
    """`others` are statements that nobody corrected. They show how common a wording is."""
    cases = [_case(e.text, p, e.label if max(e.target) > 0.5 else "") for e, p in corrections]
    background = [_case(text, prediction) for text, prediction in others]
    groups = defaultdict(list)
    for case in cases:
        if case.corrected not in ("", case.predicted):
            groups[case.predicted, case.corrected].append(case)
    rules: list[Rule] = []
    for (predicted, _), group in sorted(groups.items(), key=lambda item: -len(item[1])):
        alike = [case for case in background if case.predicted == predicted]
        group = [c for c in group if not ruling(rules, c.words, c.predicted)]
        while wording := _likeliest_wording(group, alike):
            if rule := _rule(wording, group[0], cases, background):
                rules.append(rule)
            group = [case for case in group if not _holds(case.words, wording)]
    return rules


def _likeliest_wording(group: Sequence[_Case], alike: Sequence[_Case]) -> Wording | None:
    """The phrase, or pair of phrases, that best sets the group apart from the rest of its label."""
    counts = Counter(phrase for case in group for phrase in _phrases(case.words))
    common = sorted(phrase for phrase, count in counts.items() if count >= MIN_CORRECTIONS)
    if not common:
        return None
    inside, outside = _holders(common, group), _holders(common, alike)

    def evidence(wording: Wording) -> float:
        held = len(inside[wording[0]] & inside[wording[-1]])
        if held < MIN_CORRECTIONS:
            return 0.0
        usual = (len(outside[wording[0]] & outside[wording[-1]]) + 1) / (len(alike) + 2)
        bonus = WORD_BONUS * len(" ".join(wording).split()) - PAIR_COST * (len(wording) - 1)
        return _surprise(held, len(group), usual) + bonus

    singles = sorted(((phrase,) for phrase in common), key=evidence, reverse=True)
    pairs = [(first, second) for (first,) in singles[:10] for second in common]
    best = max([singles[0], *pairs], key=evidence)
    return best if evidence(best) >= MIN_EVIDENCE else None


def _surprise(held: int, total: int, usual: float) -> float:
    share = held / total
    if share <= usual:
        return 0.0
    rest = (total - held) * log((1 - share) / (1 - usual)) if held < total else 0.0
    return held * log(share / usual) + rest


def _rule(
    wording: Wording, model: _Case, cases: Sequence[_Case], background: Sequence[_Case]
) -> Rule | None:
    corrected = [case for case in cases if _holds(case.words, wording)]
    untouched = [case for case in background if _holds(case.words, wording)]

    def backing(label: str) -> list[_Case]:
        """The corrections for overruling this label, unless too many others say otherwise."""
        all_of_them = [case for case in corrected if case.predicted == label]
        agreeing = [case for case in all_of_them if case.corrected == model.corrected]
        return agreeing if len(agreeing) >= MIN_AGREEMENT * len(all_of_them) else []

    def corrected_share(label: str) -> float:
        count = len(backing(label))
        return count / (1 + count + sum(case.predicted == label for case in untouched))

    main = backing(model.predicted)
    usual = sorted(case.confidence for case in untouched if case.predicted == model.predicted)
    lowest = usual[int(SLIPS * len(usual))] if len(usual) >= 1 / SLIPS else 0.0
    # With some slack, as a good model's confidence is close to 1 nearly everywhere.
    if not main or 1 - median(case.confidence for case in main) > 1.5 * (1 - lowest) + 1e-4:
        return None
    # The team may overrule the wording whatever the model made of it.
    labels = tuple(
        label
        for label in LABELS
        if label != model.corrected
        and corrected_share(label) >= corrected_share(model.predicted) / 3
    )
    return Rule(wording, labels, model.corrected, sum(len(backing(x)) for x in labels))


def _case(text: str, prediction: Prediction, corrected: str = "") -> _Case:
    confidence = prediction.probabilities[prediction.label]
    return _Case(_padded(text), prediction.label, confidence, corrected)


def _padded(text: str) -> str:
    return f" {key(text)} "


def _holds(words: str, wording: Wording) -> bool:
    return all(f" {phrase} " in words for phrase in wording)


def _phrases(words: str) -> set[str]:
    found = words.split()
    return {
        " ".join(found[at : at + length])
        for length in range(1, LONGEST_PHRASE + 1)
        for at in range(len(found) - length + 1)
    }


def _holders(phrases: Sequence[str], cases: Sequence[_Case]) -> dict[str, set[int]]:
    holders: dict[str, set[int]] = {phrase: set() for phrase in phrases}
    for number, case in enumerate(cases):
        for phrase in holders.keys() & _phrases(case.words):
            holders[phrase].add(number)
    return holders
