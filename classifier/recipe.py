"""How the shipped model is made: two models learn the labels, and one then learns from both."""

from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import torch

from classifier import folder
from classifier.checks import check_set
from classifier.config import COMBINED, TUNED_FUSION, Chain, Layer, Settings, Vectors
from classifier.dataset import Dataset
from classifier.distillation import Ensemble, distil
from classifier.gensim_build import require_gensim
from classifier.invented import invented_examples
from classifier.model import Model
from classifier.prediction import DUTIES, LABELS
from classifier.text import key
from classifier.training import Report, train
from classifier.variations import Variations
from classifier.vectors import Table, general_vectors, legal_vectors

SURE = 0.97  # a statement that the teachers are surer of has little to teach
LEAN = 0.4  # added to the duties' scores: a duty overlooked costs more than one imagined

DEEP_COMBINED = replace(COMBINED, layers=(Layer("bilstm", 64, 0.1), Layer("bilstm", 64)))
DEEP_FUSION = replace(
    TUNED_FUSION,
    layers=(
        Layer("cnn", 200, 0.2),
        Layer("attention", 32),
        Layer("bilstm", 100, 0.1),
        Layer("bilstm", 100),
    ),
    hidden=128,
)
_LEARNING = Settings(
    epochs=7, batch_size=64, negate=0.1, lengthen=0.002, vector_rate=0.25, skim=0.85
)


@dataclass(frozen=True)
class Recipe:
    general_vectors: str = "google-bert/bert-base-uncased"
    teachers: tuple[tuple[Chain, Settings], ...] = (  # the first goes on as the student
        (DEEP_FUSION, replace(_LEARNING, learning_rate=3e-3, seed=1)),
        (DEEP_COMBINED, replace(_LEARNING, learning_rate=4e-3)),
    )
    variations: int = 200_000
    settings: Settings = replace(_LEARNING, epochs=3, batch_size=96, learning_rate=1.5e-3)


def rebuild(
    dataset: Dataset, work: Path, recipe: Recipe = Recipe(), progress: Report | None = None
) -> Model:
    """Finished teachers are kept in `work`, so an interrupted run need not train them again."""
    require_gensim()
    lessons = [*dataset.train, *invented_examples()]
    vectors: dict[Vectors, Table] = {
        "general": general_vectors(recipe.general_vectors),
        "legal": legal_vectors(dataset.unlabelled),
        "phrase": legal_vectors(dataset.unlabelled, phrases=True),
    }
    teachers = []
    for number, (chain, settings) in enumerate(recipe.teachers):
        path = work / f"teacher-{number}"
        if not (path / folder.CHECKSUMS).exists():
            teacher = train(chain, lessons, settings, vectors=vectors, progress=progress)
            teacher.calibrated(dataset.calibration).save(path)
        teachers.append(Model.load(path))

    labelled = [example.text for example in lessons]
    # The labelled statements are the harder ones, so they are varied more often.
    sources = [*labelled, *labelled, *dataset.unlabelled]
    variations = Variations(sources, [vectors["general"], vectors["legal"]])
    texts = [*dataset.unlabelled, *variations.draw(recipe.variations, Random(0))]
    unseen = sorted(set(map(key, texts)) - set(map(key, labelled)))
    lessons += (e for e in distil(unseen, Ensemble(teachers)) if max(e.target) < SURE)

    student = train(teachers[0], lessons, recipe.settings, progress=progress)
    _lean_to_duties(student)
    return student.calibrated(dataset.calibration).scored(
        test=dataset.test, test_random=dataset.examples("test", "random"), checks=check_set()
    )


def _lean_to_duties(model: Model) -> None:
    *_, bias = model.network.get_submodule("head").parameters()
    lean = torch.tensor([LEAN * (label in DUTIES) for label in LABELS])
    bias.data = (bias.data + lean).half().float()  # as it will be saved
