"""Trains every baseline on one split, and scores them and the shipped model on the test acts.

    python -m benchmarks.classifiers DATASET [--encoder NAME]

Writes a table, a confusion matrix and a reliability diagram to benchmarks/out/classifiers/. Scores
are kept there too, so an interrupted run goes on; delete the folder to start afresh.
"""

import json
import time
from functools import cache, partial
from pathlib import Path

import click
from matplotlib.figure import Figure

from benchmarks.classifier_baselines import CHAINS, CLASSICAL, by_rules
from classifier import LABELS, Prediction, load
from classifier.config import Settings, Transformer
from classifier.dataset import Dataset
from classifier.recipe import Recipe
from classifier.scoring import score
from classifier.training import train
from classifier.vectors import general_vectors, legal_vectors

OUT = Path(__file__).parent / "out" / "classifiers"


def contenders(data: Dataset, encoder: str | None):
    """By name, a function that trains a model and returns its `predict`."""
    examples = data.train

    @cache
    def vectors():
        return {
            "general": general_vectors(Recipe.general_vectors),
            "legal": legal_vectors(data.unlabelled),
            "phrase": legal_vectors(data.unlabelled, phrases=True),
        }

    def classical(pipeline):
        pipeline.fit([e.text for e in examples], [e.label for e in examples])

        def predict(texts):
            rows = [
                dict(zip(pipeline.classes_, r, strict=True)) for r in pipeline.predict_proba(texts)
            ]
            return [Prediction(max(row, key=row.get), row) for row in rows]

        return predict

    def neural(architecture, settings):
        model = train(architecture, examples, settings, vectors=vectors())
        return model.calibrated(data.calibration).predict

    yield "keyword rules", lambda: lambda texts: list(map(by_rules, texts))
    for name, pipeline in CLASSICAL.items():
        yield f"tf-idf, {name}", partial(classical, pipeline)
    for name, chain in CHAINS.items():
        yield name, partial(neural, chain, Settings(epochs=3, learning_rate=5e-3))
    if encoder:
        yield encoder, partial(neural, Transformer(encoder), Settings(epochs=2, batch_size=16))


def scored(predict, data: Dataset) -> dict:
    sets = {"test": data.test, "random": data.examples("test", "random")}
    return {
        name: score(predict([e.text for e in rows]), rows).as_dict() for name, rows in sets.items()
    }


def table(results: dict) -> str:
    lines = [
        "| model | macro-F1 | lowest F1 | accuracy, random | ECE, random | duties as duties |",
        "|---|---|---|---|---|---|",
    ]
    for name, result in results.items():
        test, random = result["test"], result["random"]
        worst = min(scores["f1"] for scores in test["classes"].values())
        figures = test["macro_f1"], worst, random["accuracy"], random["calibration_error"]
        cells = " | ".join(f"{figure:.3f}" for figure in (*figures, test["duty_recall"]))
        lines.append(f"| {name} | {cells} |")
    return "\n".join(lines)


def draw_confusion(confusion: list[list[int]]) -> Figure:
    figure = Figure(figsize=(6, 5), layout="constrained")
    axes = figure.subplots(subplot_kw={"xlabel": "predicted", "ylabel": "labelled"})
    axes.imshow([[count / max(sum(row), 1) for count in row] for row in confusion], cmap="Blues")
    axes.set_xticks(range(len(LABELS)), LABELS, rotation=30)
    axes.set_yticks(range(len(LABELS)), LABELS)
    for y, row in enumerate(confusion):
        for x, count in enumerate(row):
            colour = "white" if count > sum(row) / 2 else "black"
            axes.text(x, y, count, ha="center", va="center", color=colour)
    return figure


def draw_reliability(bins: list[dict]) -> Figure:
    figure = Figure(figsize=(5, 5), layout="constrained")
    axes = figure.subplots(subplot_kw={"xlabel": "confidence", "ylabel": "accuracy"})
    axes.set_title("Random test statements, with the number in each bin")
    axes.plot([0, 1], [0, 1], color="grey", linestyle=":")
    axes.plot([b["confidence"] for b in bins], [b["accuracy"] for b in bins], marker="o")
    for point in bins:
        place = point["confidence"], point["accuracy"]
        axes.annotate(point["count"], place, xytext=(0, 7), textcoords="offset points", ha="center")
    return figure


@click.command(help=__doc__)
@click.argument("dataset", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--encoder", help="Also fine-tune this Hugging Face encoder: an hour on one core.")
def main(dataset: Path, encoder: str | None) -> None:
    data = Dataset.read(dataset)
    OUT.mkdir(parents=True, exist_ok=True)
    kept = OUT / "scores.json"
    results = json.loads(kept.read_text()) if kept.exists() else {}
    for name, fit in contenders(data, encoder):
        if name not in results:
            started = time.process_time()
            results[name] = scored(fit(), data)
            kept.write_text(json.dumps(results))
            click.echo(f"{name}: {time.process_time() - started:.0f} s", err=True)
    shipped = results["**shipped**"] = scored(load().predict, data)
    (OUT / "table.md").write_text(table(results) + "\n")
    draw_confusion(shipped["test"]["confusion"]).savefig(OUT / "confusion.png")
    draw_reliability(shipped["random"]["reliability"]).savefig(OUT / "reliability.png")
    click.echo(table(results))


if __name__ == "__main__":
    main()
