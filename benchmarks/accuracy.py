"""Missed changes and false alarms on the answer key, and edits planted in real acts.

python -m benchmarks.accuracy
"""

import random
from collections import Counter
from pathlib import Path

from benchmarks import planted
from benchmarks.answer_key import Pair, corpus, document, file_of, judge, pairs
from regwatch.law import compare
from regwatch.law.changes import Kind

ROWS = {
    "Formex": ("formex", "formex"),
    "CLML": ("clml", "clml"),
    "(X)HTML": ("html", "html"),
    "(X)HTML against Formex": ("html", "formex"),
}
DETAILS = Path(__file__).with_name("out") / "accuracy.tsv"


def main() -> None:
    key = list(pairs(corpus()))
    answer_key(key)
    planting(key)


def answer_key(key: list[Pair]) -> None:
    totals = {row: Counter[str]() for row in ROWS}
    errors = ["row\told\tnew\terror\tprovision"]
    for pair in key:
        for row, (old_format, new_format) in ROWS.items():
            files = file_of(pair.old, old_format), file_of(pair.new, new_format)
            if not all(files):
                continue
            old, new = map(document, files)
            verdict = judge(pair, old, new, compare(old, new))
            wrong = {"missed": verdict.missed, "false alarm": verdict.false_alarms}
            totals[row].update(pairs=1, changed=len(pair.changed), unchanged=verdict.unchanged)
            for error, ids in wrong.items():
                totals[row][error] += len(ids)
                errors += ["\t".join((row, pair.old.name, pair.new.name, error, id)) for id in ids]
    print(
        "| format | pairs | missed | false alarms among the unchanged | F1 |\n|---|---|---|---|---|"
    )
    for row, n in totals.items():
        hits = n["changed"] - n["missed"]
        f1 = 2 * hits / (2 * hits + n["missed"] + n["false alarm"])
        missed, false = _share(n["missed"], n["changed"]), _share(n["false alarm"], n["unchanged"])
        print(f"| {row} | {n['pairs']} | {missed} | {false} | {f1:.3f} |")
    DETAILS.parent.mkdir(exist_ok=True)
    DETAILS.write_text("\n".join(errors) + "\n", encoding="utf-8")
    print(f"\nEach error is listed in {DETAILS}\n")


def planting(key: list[Pair]) -> None:
    chance = random.Random(0)
    results: Counter[tuple[str, bool]] = Counter()
    kinds: Counter[Kind] = Counter()
    latest = {pair.new.parent: pair.new for pair in key}.values()
    for version in latest:
        for format in ("formex", "clml", "html"):
            if file := file_of(version, format):
                data = planted.text_of(file)
                results.update(planted.edits(data, chance))
                if format != "html":
                    kinds += planted.renumbering(data)
    print(f"| planted in {len(latest)} acts | found |\n|---|---|")
    for name in planted.EDITS:
        print(f"| {name} | {results[name, True]} of {results[name, True] + results[name, False]} |")
    counts = ", ".join(f"{kinds[kind]:,} {kind}" for kind in Kind)
    print(f"\nStatements after planted renumbering: {counts}")


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole:,} ({part / whole:.2%})"


if __name__ == "__main__":
    main()
