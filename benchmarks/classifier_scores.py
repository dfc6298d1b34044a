"""A model's scores on the test acts, the check set and the two public sets.

    python -m benchmarks.classifier_scores DATASET [--model FOLDER]

The public sets are read from REGWATCH_CORPUS.
"""

import json
import os
from pathlib import Path
from statistics import fmean

import click
import numpy as np

from classifier import load
from classifier.checks import check_set
from classifier.dataset import Dataset
from classifier.overlap import NearCopies
from classifier.scoring import score

NORMS = {"obligation": "OBLIGATORY", "prohibition": "PROHIBITED"} | dict.fromkeys(
    ("permission", "power", "right"), "PERMITTED"
)


def public(name: str) -> list[dict]:
    path = Path(os.environ["REGWATCH_CORPUS"], "labels", f"{name}.jsonl")
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def equality_act(model) -> tuple[float, float]:
    """Agreement when it must choose among the three classes, and when "none" counts as wrong."""
    rows = public("equality-act-norms")
    forced, free = [], []
    for row, prediction in zip(rows, model.predict(row["text"] for row in rows), strict=True):
        shares = dict.fromkeys(NORMS.values(), 0.0)
        for label, norm in NORMS.items():
            shares[norm] += prediction.probabilities[label]
        forced.append(max(shares, key=shares.get) == row["label"])
        free.append(NORMS.get(prediction.label) == row["label"])
    return fmean(forced), fmean(free)


def regulatory() -> list[str]:
    return [row["text"] for row in public("eu-rules") if row["label"] == "regulatory"]


def found(model, texts: list[str]) -> float:
    return fmean(prediction.label != "none" for prediction in model.predict(texts))


def interval(predictions, examples) -> np.ndarray:
    """95% of the macro-F1s of resamples of the statements."""
    draws = np.random.default_rng(0).integers(len(examples), size=(300, len(examples)))
    f1s = [score([predictions[i] for i in d], [examples[i] for i in d]).macro_f1 for d in draws]
    return np.percentile(f1s, [2.5, 97.5])


@click.command(help=__doc__)
@click.argument("dataset", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--model", "folder", type=click.Path(exists=True, file_okay=False))
def main(dataset: Path, folder: str | None) -> None:
    data, model = Dataset.read(dataset), load(folder)
    predictions = model.predict(example.text for example in data.test)
    test, random = score(predictions, data.test), model.score(data.examples("test", "random"))
    low, high = interval(predictions, data.test)
    print(model.name, model.calibration)
    print(f"macro-F1 {test.macro_f1:.3f} ({low:.3f} to {high:.3f})")
    for label, scores in test.classes.items():
        figures = " | ".join(f"{f:.3f}" for f in (scores.precision, scores.recall, scores.f1))
        print(f"| {label} | {scores.count} | {figures} |")
    for name, scores in {"test": test, "random": random}.items():
        figures = {k: v for k, v in scores.as_dict().items() if isinstance(v, float)}
        print(name, scores.count, *(f"{k} {v:.3f};" for k, v in figures.items()))
    print(*test.confusion, sep="\n")
    print(
        "Equality Act: of three classes {:.3f}; none is wrong {:.3f}".format(*equality_act(model))
    )
    seen = NearCopies([*(example.text for example in data.train), *data.unlabelled])
    rules = regulatory()
    for texts in rules, [text for text in rules if text not in seen]:
        print(f"EU rules: {found(model, texts):.3f} of {len(texts)} (all, then those never seen)")
    checks = check_set()
    print(f"check set: {model.score(checks).accuracy:.3f} of {len(checks)}")
    for example, prediction in zip(checks, model.predict(e.text for e in checks), strict=True):
        if prediction.label != example.label:
            print(f"  {example.label} as {prediction.label}: {example.text[-110:]}")


if __name__ == "__main__":
    main()
