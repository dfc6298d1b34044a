"""The default run: teaching a model corrections while it repeats its own predictions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from random import Random

import numpy as np
from torch import nn

from classifier import LABELS
from classifier.calibration import Matrix, softmax
from classifier.config import Settings
from classifier.examples import Example
from classifier.model import Model
from classifier.training import Report, train
from classifier.variations import Variations
from regwatch.training.rules import Rule, ruling

REPLAYED = 12_000
MADE_UP = 1 / 3  # of the replay, and more where few statements are stored
RULED = 1 / 30  # of the replay again, for each house rule and each way of coming close to it
CORRECTED = 1 / 30  # few corrections are repeated until they are this share of it
MOST_REPEATS = 8
LONGEST = 100  # words; longer statements cost more than they teach
LEAD = 5.0  # the least by which a corrected label's score is to beat the next
RATE = 1 / 3  # of what the architecture takes when it learns from scratch

# A sure answer constrains a network little until it is softened. Without dropout, the replay then
# pulls on nothing that the corrections have not moved, and the parent's calibration still holds.
SETTINGS = Settings(epochs=2, dropout=False, temperature=4)


def teach(parent: Model, examples: Sequence[Example], progress: Report) -> Model:
    network = deepcopy(parent.network)
    # A word that the replay happens not to use would be left behind by the rest.
    for module in network.modules():
        if isinstance(module, nn.Embedding):
            module.requires_grad_(False)
    settings = replace(SETTINGS, learning_rate=RATE * network.learning_rate)
    return train(replace(parent, network=network), examples, settings, progress=progress)


def training_set(
    parent: Model,
    corrections: Sequence[Example],
    rules: Sequence[Rule],
    stored: Sequence[tuple[str, str]],
) -> list[Example]:
    """`stored` holds the texts that may be replayed, each with the parent's label."""
    random = Random(0)
    short = [(text, label) for text, label in stored if len(text.split()) <= LONGEST]
    real = _balanced(short, round(REPLAYED * (1 - MADE_UP)), random)
    sources = real or [example.text for example in corrections]
    # A network forgets what it is not reminded of, and no store has every turn of phrase.
    texts = real + Variations(sources).draw(REPLAYED - len(real), random)
    for rule in rules:
        texts += _around(rule, short, corrections, sources, random)
    scores = parent.logits(texts)
    for row, text in zip(scores, texts, strict=True):
        if label := ruling(rules, text, LABELS[row.argmax()]):
            row[:] = _corrected(row, Example.labelled(text, label))
    own = parent.logits([example.text for example in corrections])
    corrected = np.array([_corrected(*pair) for pair in zip(own, corrections, strict=True)])
    repeats = min(MOST_REPEATS, max(1, int(CORRECTED * REPLAYED / len(corrections))))
    return _softened(texts, scores) + _softened([e.text for e in corrections], corrected) * repeats


def _softened(texts: Sequence[str], scores: Matrix) -> list[Example]:
    shares = softmax(scores / SETTINGS.temperature).tolist()
    return [Example(text, tuple(row)) for text, row in zip(texts, shares, strict=True)]


def _corrected(scores: Matrix, example: Example) -> Matrix:
    """The parent's scores, changed just enough for the reviewers' labels to share the top."""
    shares = np.array(example.target)
    given = shares > 0
    # The label that rises and those that fall meet halfway.
    best, rival = scores[given].max(), scores[~given].max(initial=-np.inf)
    top = max(best, (best + rival + LEAD) / 2)
    changed: Matrix = np.minimum(scores, top - LEAD)
    changed[given] = top + np.log(shares[given] / shares.max())
    return changed


def _balanced(stored: Sequence[tuple[str, str]], count: int, random: Random) -> list[str]:
    """As even a mix of labels as there is, since the rare ones are the first to be forgotten."""
    by_label = defaultdict(list)
    for text, label in stored:
        by_label[label].append(text)
    chosen: list[str] = []
    for done, texts in enumerate(sorted(by_label.values(), key=len)):
        room = (count - len(chosen)) // (len(by_label) - done)
        chosen += random.sample(texts, min(room, len(texts)))
    return chosen


def _spliced(first: str, second: str, random: Random) -> str:
    start, end = first.split(), second.split()
    return " ".join(start[: random.randint(1, len(start))] + end[random.randrange(len(end)) :])


def _around(
    rule: Rule,
    stored: Sequence[tuple[str, str]],
    corrections: Sequence[Example],
    others: Sequence[str],
    random: Random,
) -> Iterator[str]:
    """Statements on both sides of a rule's edge, so that the network finds where it lies."""
    count = round(RULED * REPLAYED)
    words = [word for phrase in rule.phrases for word in phrase.split()]
    holding = ([text for text, _ in stored if word in text.casefold()] for word in words)
    yield from min(holding, key=len)[: 2 * count]
    kind = [text for text, label in stored if rule.covers(text, label)]
    kind += [e.text for e in corrections if rule.covers(e.text, rule.overruled[0])]
    for text in random.choices(kind, k=count):
        first, second = random.sample([text, random.choice(others)], 2)
        yield _spliced(first, second, random)
        # Without one of the rule's words, or with it somewhere else.
        word = random.choice(words)
        rest = [found for found in text.split() if found.casefold() != word]
        if random.random() < 0.5:
            rest.insert(random.randint(0, len(rest)), word)
        yield " ".join(rest)
