"""Feeds the readers damaged and oversized files, under a cap on memory and on time for each.

Every file must give a document or a refusal. Usage: python -m benchmarks.fuzz_readers [SECONDS]
"""

import os
import random
import re
import resource
import signal
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from regwatch.law import UnreadableDocument, read
from tests.readers import invented
from tests.readers.test_bad_input import SAMPLES

MEMORY = 1_500_000_000
SECONDS_EACH = 20
OUT = Path(__file__).parent / "out"
TOKEN = re.compile(rb"<[^<>]*>|[^<]+|<")
ELEMENT = re.compile(rb"<([\w.]+)[^<>]*>[^<]*</\1>")
ODD_WORDS = [
    "",
    ".",
    "(a)",
    "(i)",
    "1.",
    "—",
    "‘",
    "’;",
    "or",
    ":",
    "ANNEX",
    "Article 1",
    "◄",
    "▼B",
]
ODD_WORDS += ["\ue000", "\ue001", "\ue002", ". . .", "9" * 5000, "Done at Tarn, 1", "1 | 2", "²."]
REPEATED = ["'a', ", "(a) ", ". ", "A. ", "—", "◄ ", "‘", "9", "Annex ", "It is. ", "of ", "( "]


def damaged(data: bytes, chance: random.Random) -> bytes:
    """Mostly keeps the markup well formed, so as to get past the parser."""
    for _ in range(chance.randint(1, 6)):
        elements = list(ELEMENT.finditer(data))
        if not elements or chance.random() < 0.05:
            tokens = TOKEN.findall(data)
            tokens[chance.randrange(len(tokens))] = chance.choice([*tokens, chance.randbytes(4)])
            return b"".join(tokens)
        old, other = chance.choice(elements), chance.choice(elements)
        opening, closing = old[0][: old[0].index(b">") + 1], b"</%s>" % old[1]
        words = " ".join(chance.choices(ODD_WORDS, k=chance.randint(1, 3))).encode()
        tag = chance.choice(re.findall(rb"<([\w.]+)", data))
        new = chance.choice(
            [
                b"",
                other[0],
                old[0] * 3,
                opening + words + closing,
                opening + other[0] + closing,
                b"<%s>%s</%s>" % (tag, old[0], tag),
                b"<%s/>" % tag,
            ]
        )
        data = data[: old.start()] + new + data[old.end() :]
    return data


def oversized() -> Iterator[bytes]:
    """One thing many times over, which finds whatever takes quadratic time."""
    for words in REPEATED:
        text = f"Lamps {words * 200_000} burn."
        yield invented.formex(invented.article(1, text))
        yield invented.clml(invented.section(1, text))
        yield invented.plain_page("Article 1", text)
        yield invented.journal('<p class="oj-ti-art">Article 1</p>', title=f"Decision {text}")
    for sample in SAMPLES:
        for element in {found[1]: found for found in ELEMENT.finditer(sample)}.values():
            yield sample[: element.start()] + element[0] * 50_000 + sample[element.end() :]


def attempt(data: bytes) -> str:
    signal.setitimer(signal.ITIMER_PROF, SECONDS_EACH)
    try:
        read(data)
    except UnreadableDocument:
        return "refused"
    except Exception as error:
        OUT.mkdir(exist_ok=True)
        (OUT / f"fuzz-{type(error).__name__}.bin").write_bytes(data)
        return f"FAILED with {error!r:.80}"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return "read"


def out_of_time(*_: object) -> None:
    raise TimeoutError


def main(seconds: float) -> int:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    signal.signal(signal.SIGPROF, out_of_time)
    seeds = list(SAMPLES)
    if corpus := os.environ.get("REGWATCH_CORPUS"):
        files = sorted(path for path in Path(corpus).rglob("*ml") if path.is_file())
        seeds += [path.read_bytes() for path in files if 5000 < path.stat().st_size < 50_000]
    outcomes = Counter(map(attempt, oversized()))
    chance = random.Random(0)
    end = time.process_time() + seconds
    while time.process_time() < end:
        outcomes[attempt(damaged(chance.choice(chance.choice([SAMPLES, seeds])), chance))] += 1
    for outcome, count in outcomes.most_common():
        print(f"{count:>9,} {outcome}")
    return any(outcome.startswith("FAILED") for outcome in outcomes)


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1]) if sys.argv[1:] else 180))
