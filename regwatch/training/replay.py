"""The default run's training set: the corrections, amid the parent's own predictions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from classifier.calibration import softmax
from classifier.examples import Example
from classifier.model import Model
from regwatch.training.rules import Rule, ruling

REPLAYED = 6000
RULED = 400  # for each house rule, and as many again that only come close to it
CORRECTED = 500  # a few corrections are repeated until they are about this many
MOST_REPEATS = 8
LONGEST = 120  # words; longer statements cost more than they teach


def replayed(parent: Model, texts: Sequence[str], rules: Sequence[Rule]) -> list[Example]:
    """The parent's answer for each text, unless a house rule overrules it."""
    # Uncalibrated, so that the network has nothing to change and its calibration still holds.
    shares = softmax(parent.logits(texts)).tolist()
    return overruled([Example(t, tuple(row)) for t, row in zip(texts, shares, strict=True)], rules)


def overruled(examples: Sequence[Example], rules: Sequence[Rule]) -> list[Example]:
    return [
        Example.labelled(e.text, label) if (label := ruling(rules, e.text, e.label)) else e
        for e in examples
    ]


def training_set(
    parent: Model,
    corrections: Sequence[Example],
    rules: Sequence[Rule],
    stored: Sequence[tuple[str, str]],
    random: Random,
) -> list[Example]:
    """`stored` holds texts that may be replayed, each with the parent's label."""
    short = [(text, label) for text, label in stored if len(text.split()) <= LONGEST]
    texts = _balanced(short, random)
    sources = texts or [example.text for example in corrections]
    # A new install has few statements, and a network forgets whatever it is not reminded of.
    texts += [_spliced(*random.choices(sources, k=2), random) for _ in range(REPLAYED - len(texts))]
    for rule in rules:
        covered = [text for text, label in short if rule.covers(text, label)][:RULED]
        kind = covered + [example.text for example in corrections if _of_kind(rule, example.text)]
        texts += covered + list(_near(rule, kind, sources, random))
    repeats = min(MOST_REPEATS, max(1, CORRECTED // len(corrections)))
    return [*replayed(parent, texts, rules), *corrections * repeats]


def _of_kind(rule: Rule, text: str) -> bool:
    return rule.covers(text, rule.overruled[0])


def _balanced(stored: Sequence[tuple[str, str]], random: Random) -> list[str]:
    """As even a mix of labels as there is, since the rare ones are the first to be forgotten."""
    by_label = defaultdict(list)
    for text, label in stored:
        by_label[label].append(text)
    chosen: list[str] = []
    for done, texts in enumerate(sorted(by_label.values(), key=len)):
        room = (REPLAYED - len(chosen)) // (len(by_label) - done)
        chosen += random.sample(texts, min(room, len(texts)))
    return chosen


def _spliced(first: str, second: str, random: Random) -> str:
    start, end = first.split(), second.split()
    return " ".join(start[: random.randint(1, len(start))] + end[random.randrange(len(end)) :])


def _near(rule: Rule, kind: Sequence[str], others: Sequence[str], random: Random) -> Iterator[str]:
    """The rule's wording in new surroundings, and its statements without a word of it."""
    words = [word for phrase in rule.phrases for word in phrase.split()]
    for text in random.choices(kind, k=RULED):
        yield _spliced(*random.sample([text, random.choice(others)], 2), random)
        left_out = random.choice(words)
        yield " ".join(word for word in text.split() if word.casefold() != left_out)
