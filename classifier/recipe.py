"""How the shipped model is made: a transformer and small models teach one small student."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from random import Random

from classifier import folder
from classifier.checks import check_set
from classifier.config import COMBINED, TUNED_FUSION, Chain, Settings, Transformer, Vectors
from classifier.dataset import Dataset, read_lines, write_lines
from classifier.distillation import Ensemble, distil
from classifier.examples import Example
from classifier.model import Model
from classifier.training import Report, train
from classifier.vectors import Table, general_vectors, legal_vectors


@dataclass(frozen=True)
class Recipe:
    general_vectors: str = "google-bert/bert-base-uncased"
    teacher: Transformer = field(default=Transformer("FacebookAI/roberta-base", depth=8))
    scouts: tuple[Chain, ...] = (TUNED_FUSION, COMBINED)
    consultations: int = 24_000  # unlabelled statements that the teacher reads
    plain: int = 20_000  # further ones, on which the scouts' word is taken
    student: Chain = TUNED_FUSION
    settings: Settings = field(
        default=Settings(epochs=5, batch_size=64, learning_rate=5e-3, negate=0.15, lengthen=0.004)
    )


def rebuild(
    dataset: Dataset,
    work: Path,
    recipe: Recipe = Recipe(),
    progress: Report | None = None,
) -> Model:
    """Finished stages are kept in `work`, so an interrupted run goes on where it stopped."""
    labelled, tuning = dataset.train, dataset.tuning

    @cache
    def vectors() -> dict[Vectors, Table]:
        return {
            "general": general_vectors(recipe.general_vectors),
            "legal": legal_vectors(dataset.unlabelled),
            "phrase": legal_vectors(dataset.unlabelled, phrases=True),
        }

    def stage(name: str, make: Callable[[], Model]) -> Model:
        if not (work / name / folder.CHECKSUMS).exists():
            make().calibrated(tuning).save(work / name)
        return Model.load(work / name)

    def teacher() -> Model:
        # It is asked only about hard statements, so its second pass is over those alone.
        broad = dataset.examples("train", "random", "enriched", "uncertain")
        hard = dataset.examples("train", "uncertain", "targeted")
        first = Settings(epochs=1, batch_size=16, learning_rate=6e-5)
        second = Settings(epochs=1, batch_size=16, learning_rate=4e-5, seed=1)
        model = train(recipe.teacher, broad, first, progress=progress)
        return train(model, hard, second, progress=progress)

    def scout(chain: Chain) -> Model:
        settings = Settings(epochs=3, learning_rate=5e-3)
        return stage(
            chain.name,
            lambda: train(chain, labelled, settings, vectors=vectors(), progress=progress),
        )

    def taught() -> list[Example]:
        scouts = Ensemble([scout(chain) for chain in recipe.scouts])
        expert = Ensemble([stage("teacher", teacher)])
        return distil(dataset.unlabelled, scouts, expert, recipe.consultations)

    soft = _kept(work / "taught.jsonl", taught)
    doubtful, plain = soft[: recipe.consultations], soft[recipe.consultations :]
    lessons = [*labelled, *doubtful, *Random(0).sample(plain, min(recipe.plain, len(plain)))]
    student = train(
        recipe.student,
        lessons,
        recipe.settings,
        tuning=tuning,
        vectors=vectors(),
        progress=progress,
    )
    return student.calibrated(dataset.calibration).scored(
        test=dataset.test, test_random=dataset.examples("test", "random"), checks=check_set()
    )


def _kept(path: Path, make: Callable[[], list[Example]]) -> list[Example]:
    if not path.exists():
        write_lines(path, [json.dumps([e.text, e.target]) for e in make()])
    return [Example(text, tuple(target)) for text, target in map(json.loads, read_lines(path))]
