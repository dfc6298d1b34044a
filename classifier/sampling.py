"""Changing the mix of training examples: under-sampling, negation, long conditions, skimming."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import replace
from random import Random

from classifier.config import Settings
from classifier.examples import Example

_MODAL = re.compile(r"\b(?:shall|must|may)\b", re.IGNORECASE)
# Negating these gives no prohibition: "shall not be required to" frees, "shall not be liable" and
# "shall not apply" state a consequence, and a second negative or a limit changes the sense.
_NOT_NEGATABLE = re.compile(
    r"\b(?:not|no|nor|neither|only|never|required?|obliged?|liable|responsible|subject|bound|apply"
    r"|have|ensure|prevent|refrain|prohibit\w*|at least|consist|bear|comply)\b",
    re.IGNORECASE,
)
_CONDITION = re.compile(
    r"((?:where|if|when|subject to|without prejudice to|for the purposes? of|in the case of)\b"
    r"[^,;:]{20,}), (?:the|a|an|it|they|member states) [^,]*\b(?:shall|must|may)\b",
    re.IGNORECASE,
)


def undersampled(examples: Sequence[Example], random: Random) -> list[Example]:
    counts = Counter(example.label for example in examples).most_common(2)
    largest, allowed = counts[0][0], counts[-1][1]
    kept = random.sample([e for e in examples if e.label == largest], allowed)
    return kept + [e for e in examples if e.label != largest]


def negations(examples: Sequence[Example]) -> list[Example]:
    """A prohibition from each obligation that has one modal verb and nothing else to negate."""
    return [
        Example.labelled(_MODAL.sub(r"\g<0> not", e.text), "prohibition", weight=e.weight)
        for e in examples
        if e.label == "obligation"
        and _MODAL.findall(e.text) in (["shall"], ["must"])
        and not _NOT_NEGATABLE.search(e.text)
    ]


def lengthened(examples: Sequence[Example], count: int, random: Random) -> list[Example]:
    """Statements behind a run of others' conditions, which leave the main clause as it was."""
    matches = (_CONDITION.match(example.text) for example in examples)
    conditions = [match[1] for match in matches if match and not _MODAL.search(match[1])]
    if not conditions:
        return []
    return [
        replace(
            e,
            text=f"{', and '.join(random.choices(conditions, k=random.randint(2, 12)))}, {e.text}",
        )
        for e in random.choices(examples, k=count)
    ]


def resampled(examples: Sequence[Example], settings: Settings, random: Random) -> list[Example]:
    """One epoch's examples."""
    negated = negations(examples) if settings.negate else []
    longer = round(settings.lengthen * len(examples))
    return [
        *(undersampled(examples, random) if settings.undersample else examples),
        *random.sample(negated, round(settings.negate * len(negated))),
        *(lengthened(examples, longer, random) if longer else []),
    ]


def skimmed(
    examples: Sequence[Example], learnt: Container[str], share: float, random: Random
) -> list[Example]:
    """Without that share of the learnt texts. The rest weigh more, which keeps the mix fair."""
    return [
        replace(e, weight=e.weight / (1 - share)) if e.text in learnt else e
        for e in examples
        if e.text not in learnt or random.random() >= share
    ]
