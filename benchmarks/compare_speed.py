"""Comparison speed beside other tools, and how it grows. Times are CPU time, the best of several.

python -m benchmarks.compare_speed [SECONDS]    # the time limit of each slow tool; 10 by default
"""

import multiprocessing
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

from lxml import etree

from benchmarks.answer_key import corpus
from benchmarks.planted import text_of
from regwatch.law import Document, compare, read

ACTS = {
    "Solvency II": (
        "eu/acts/32009L0138/02009L0138-20250117.fmx4",
        "eu/acts/32009L0138/02009L0138-20270130.fmx4",
    ),
    "Data Protection Act": (
        "uk/clml/ukpga-2018-12/2022-12-05.xml",
        "uk/clml/ukpga-2018-12/2026-04-07.xml",
    ),
}
WORD = re.compile(r"\b[a-z]{4,}\b")


def listing(old: Document, new: Document) -> object:
    return [(provision.id, provision.kind) for provision in compare(old, new).provisions]


def in_full(old: bytes, new: bytes) -> object:
    return [provision.changes for provision in compare(read(old), read(new)).provisions]


def extracted(data: bytes) -> str:
    return "\n".join(filter(None, map(str.strip, etree.fromstring(data).itertext())))


def git_diff(old: bytes, new: bytes) -> None:
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "old"), Path(folder, "new")
        for file, data in zip(files, (old, new), strict=True):
            file.write_text(extracted(data), encoding="utf-8")
        done = subprocess.run(
            ["git", "diff", "--no-index", "--word-diff", *files], capture_output=True
        )
        assert done.returncode == 1, done.stderr  # the files differ


def with_xmldiff(old: bytes, new: bytes) -> None:
    from xmldiff.main import diff_trees

    trees = [etree.fromstring(data) for data in (old, new)]
    for tree in trees:
        etree.strip_tags(tree, etree.ProcessingInstruction)  # it fails on them
    diff_trees(*trees)


def with_redlines(old: bytes, new: bytes) -> object:
    from redlines import Redlines

    return Redlines(extracted(old), extracted(new)).output_markdown


def with_diff_match_patch(old: bytes, new: bytes) -> None:
    from diff_match_patch import diff_match_patch

    tool = diff_match_patch()
    tool.Diff_Timeout = 0  # otherwise it gives up after a second, and returns a coarse answer
    tool.diff_main(extracted(old), extracted(new))


SLOW_TOOLS = {
    "xmldiff": with_xmldiff,
    "redlines": with_redlines,
    "diff-match-patch": with_diff_match_patch,
}


def cpu() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(work: Callable[[], object], repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        start = cpu()
        work()
        times.append(cpu() - start)
    return min(times)


def limited(work: Callable[[], object], limit: int) -> float | None:
    """The time that the work takes in a process of its own, or None if it passes the limit."""

    def run() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (limit, limit))
        work()

    start = cpu()
    process = multiprocessing.get_context("fork").Process(target=run)
    process.start()
    process.join()
    assert process.exitcode is not None and process.exitcode <= 0, "the tool failed"
    return None if process.exitcode else cpu() - start


def peak(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return most


def tenfold(data: bytes) -> bytes:
    """The act with nine more copies of its articles, under new numbers."""
    root = etree.fromstring(data)
    terms = root.find(".//ENACTING.TERMS")
    for _ in range(9):
        original = etree.fromstring(data).find(".//ENACTING.TERMS")
        for title in original.iter("TI.ART"):
            title.text = re.sub(r"\d+", rf"{len(terms)}00\g<0>", title.text or "", count=1)
        terms.extend(original)
    return etree.tostring(root)


def rewritten(data: bytes, share: float) -> bytes:
    """The act with a share of its longer words swapped for others of its own."""
    root = etree.fromstring(data)
    chance = random.Random(0)
    vocabulary = sorted(set(WORD.findall(extracted(data))))
    for element in root.iter("P", "TXT", "ALINEA", "STI.ART"):
        element.text = WORD.sub(
            lambda word: chance.choice(vocabulary) if chance.random() < share else word[0],
            element.text or "",
        )
    return etree.tostring(root)


def beside_peers(limit: int) -> None:
    rows: dict[str, list[str]] = {}
    for files in ACTS.values():
        old, new = (text_of(corpus() / file) for file in files)
        peer = timed(partial(git_diff, old, new))
        times = {
            "lxml text and `git diff --word-diff`": peer,
            "regwatch: list the changed provisions of two read documents": timed(
                partial(listing, read(old), read(new))
            ),
            "regwatch: read both, and compare with redlines and signals": timed(
                partial(in_full, old, new)
            ),
            **{name: limited(partial(tool, old, new), limit) for name, tool in SLOW_TOOLS.items()},
        }
        for name, taken in times.items():
            cell = f"{taken:.2f} s ({taken / peer:.1f}×)" if taken else f"over {limit} s"
            rows.setdefault(name, []).append(cell)
    print(f"| | {' | '.join(ACTS)} |\n|---|---|---|")
    for name, cells in rows.items():
        print(f"| {name} | {' | '.join(cells)} |")


def growth() -> None:
    old, new = (text_of(corpus() / file) for file in ACTS["Solvency II"])
    usual = partial(in_full, old, new)
    cases = {
        "ten times the articles": partial(in_full, tenfold(old), tenfold(new)),
        "a fifth of the longer words replaced throughout": partial(
            in_full, old, rewritten(new, 0.2)
        ),
        "all of the longer words replaced": partial(in_full, old, rewritten(new, 1)),
    }
    seconds, memory = timed(usual), peak(usual)
    print(
        "\n| Solvency II, read and compared in full | time | Python's peak memory |\n|---|---|---|"
    )
    for name, work in cases.items():
        print(f"| {name} | {timed(work, 2) / seconds:.1f}× | {peak(work) / memory:.1f}× |")


if __name__ == "__main__":
    beside_peers(int(sys.argv[1]) if sys.argv[1:] else 10)
    growth()
