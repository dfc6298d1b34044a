"""Feeds damaged identifiers to the parser: each must give a safe identifier or a clear refusal.

python -m benchmarks.fuzz_identifiers [SECONDS]
"""

import random
import re
import resource
import sys
import time

from regwatch.law.identifiers import MAX_LENGTH, InvalidIdentifier, parse
from tests.sources.test_identifiers import TYPED

MEMORY_BYTES = 1 << 30
SLOWEST_SECONDS = 0.25
_PIECES = (*"0123456789/-()%:?#&=. \"'<>{}\\\r\n\0", "%2", "..", "\ud800", "ß", "İ", "٣", "ﷺ", "K")


def damaged(rng: random.Random) -> str:
    text = rng.choice(list(TYPED))
    for _ in range(rng.randint(1, 4)):
        start = rng.randint(0, len(text))
        end = start + rng.randint(0, 12)
        middle = rng.choice(
            (
                "",
                rng.choice(_PIECES),
                chr(rng.randrange(sys.maxunicode)),
                rng.choice(list(TYPED))[rng.randrange(10) :],
                text[start:end] * rng.choice((2, 20, 150)),
            )
        )
        text = text[:start] + middle + text[rng.choice((start, end)) :]
    return text[: MAX_LENGTH + rng.choice((0, 0, 0, 1))]


def main(seconds: float) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    rng, tried, accepted, slowest = random.Random(0), 0, 0, 0.0
    end = time.process_time() + seconds
    while (started := time.process_time()) < end:
        text = damaged(rng)
        tried += 1
        try:
            act = parse(text)
        except InvalidIdentifier as refusal:
            assert str(refusal).isprintable(), ascii(text)
        else:
            assert re.fullmatch(r"[A-Za-z0-9/()-]{6,100}", act) and parse(act) == act, ascii(text)
            accepted += 1
        slowest = max(slowest, time.process_time() - started)
        assert slowest < SLOWEST_SECONDS, ascii(text)
    print(f"{tried:,} inputs, {accepted:,} accepted, no crash; slowest {slowest * 1000:.0f} ms")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 120)
