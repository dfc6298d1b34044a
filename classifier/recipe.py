"""How the shipped model is made: large transformers teach one small student."""

from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from classifier import folder
from classifier.checks import check_set
from classifier.config import COMBINED, Chain, Layer, Settings, Transformer, Vectors
from classifier.dataset import Dataset
from classifier.distillation import Ensemble, distil
from classifier.examples import Example
from classifier.invented import invented_examples
from classifier.model import Model
from classifier.text import key
from classifier.training import Report, train
from classifier.variations import Variations
from classifier.vectors import Table, general_vectors, legal_vectors

STUDENT = replace(COMBINED, layers=(Layer("bilstm", 64, 0.1), Layer("bilstm", 64)))


@dataclass(frozen=True)
class Recipe:
    general_vectors: str = "google-bert/bert-base-uncased"
    teacher: Transformer = Transformer("FacebookAI/roberta-base", depth=10)
    teachers: int = 3  # they differ by seed
    teacher_settings: Settings = Settings(epochs=3, batch_size=64)
    variations: int = 1_200_000
    student: Chain = STUDENT
    settings: Settings = Settings(
        epochs=6, batch_size=512, learning_rate=4e-3, lengthen=0.002, vector_rate=0.5
    )


# For a machine without a GPU, on which the teachers would take days.
UNTAUGHT = Recipe(
    teachers=0,
    settings=Settings(
        epochs=5, batch_size=64, learning_rate=3e-3, negate=0.15, lengthen=0.004, vector_rate=0.25
    ),
)


def rebuild(
    dataset: Dataset, work: Path, recipe: Recipe = Recipe(), progress: Report | None = None
) -> Model:
    """Finished teachers are kept in `work`, so an interrupted run need not train them again."""
    lessons = [*dataset.train, *invented_examples()]
    vectors: dict[Vectors, Table] = {
        "general": general_vectors(recipe.general_vectors),
        "legal": legal_vectors(dataset.unlabelled),
        "phrase": legal_vectors(dataset.unlabelled, phrases=True),
    }
    if recipe.teachers:
        seeds = range(recipe.teachers)
        teachers = Ensemble([_teacher(recipe, seed, lessons, work, progress) for seed in seeds])
        labelled = [example.text for example in lessons]
        # The labelled statements are the harder ones, so they are varied more often.
        sources = [*labelled, *labelled, *dataset.unlabelled]
        variations = Variations(sources, [vectors["general"], vectors["legal"]])
        distinct = dict.fromkeys(map(key, [*labelled, *dataset.unlabelled]))
        lessons += distil([*distinct, *variations.draw(recipe.variations, Random(0))], teachers)
    student = train(recipe.student, lessons, recipe.settings, vectors=vectors, progress=progress)
    return student.calibrated(dataset.calibration).scored(
        test=dataset.test, test_random=dataset.examples("test", "random"), checks=check_set()
    )


def _teacher(
    recipe: Recipe, seed: int, lessons: list[Example], work: Path, progress: Report | None
) -> Model:
    path = work / f"teacher-{seed}"
    if not (path / folder.CHECKSUMS).exists():
        settings = replace(recipe.teacher_settings, seed=seed)
        train(recipe.teacher, lessons, settings, progress=progress).save(path)
    return Model.load(path)
