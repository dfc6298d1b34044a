"""Which labelled statements a run learns, and which it is tested on."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b

from classifier.examples import Example, merge
from classifier.overlap import NearCopies
from classifier.text import has_words, key, tokens

FIFTHS = 5


def fifth_of(text: str) -> int:
    """Fixed by the wording, so that what one run holds back every run holds back."""
    return int.from_bytes(blake2b(key(text).encode(), digest_size=4).digest()) % FIFTHS


def split(corrections: Iterable[Example]) -> tuple[list[Example], list[Example]]:
    """Those to learn and those held back. Reviewers who disagree share a statement's target."""
    merged = [example for example in merge(corrections) if has_words(tokens(example.text))]
    learnt = [example for example in merged if fifth_of(example.text)]
    # Another version of a statement that is learnt would test only the model's memory.
    copies = NearCopies(example.text for example in learnt)
    return learnt, [e for e in merged if not fifth_of(e.text) and e.text not in copies]


def digest(examples: Sequence[Example]) -> str:
    """Equal for two runs that had the same to learn."""
    rows = sorted(f"{key(example.text)} {example.target}" for example in examples)
    return blake2b("\n".join(rows).encode(), digest_size=12).hexdigest()
