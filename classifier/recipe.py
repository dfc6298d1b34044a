"""How the shipped model is made: a transformer and small models teach one small student."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from random import Random

from classifier import folder
from classifier.checks import check_set
from classifier.config import COMBINED, TUNED_FUSION, Chain, Layer, Settings, Transformer, Vectors
from classifier.dataset import Dataset, read_lines, write_lines
from classifier.distillation import Ensemble, distil
from classifier.examples import Example
from classifier.files import read_labelled
from classifier.model import Model
from classifier.text import key
from classifier.training import Report, train
from classifier.vectors import Table, general_vectors, legal_vectors

STUDENT = replace(COMBINED, layers=(Layer("bilstm", 64, 0.1), Layer("bilstm", 64)))
# Wording that the labelled acts are short of: sanctions, imperatives, headings and rare modals.
INVENTED = Path(__file__).with_name("invented.tsv")


@dataclass(frozen=True)
class Recipe:
    general_vectors: str = "google-bert/bert-base-uncased"
    teacher: Transformer = field(default=Transformer("FacebookAI/roberta-base", depth=8))
    scouts: tuple[Chain, ...] = (TUNED_FUSION, COMBINED)
    consultations: int = 33_000  # unlabelled statements that the teacher reads
    plain: int = 9_000  # further ones, on which the scouts' word is taken
    student: Chain = STUDENT
    settings: Settings = field(
        default=Settings(epochs=9, batch_size=64, learning_rate=5e-3, negate=0.15, lengthen=0.004)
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
    known = {key(example.text) for example in labelled}  # a label outranks a teacher's opinion
    doubtful = [e for e in soft[: recipe.consultations] if key(e.text) not in known]
    plain = [e for e in soft[recipe.consultations :] if key(e.text) not in known]
    invented = read_labelled(INVENTED.read_bytes()).examples
    lessons = [
        *labelled,
        *invented,
        *doubtful,
        *Random(0).sample(plain, min(recipe.plain, len(plain))),
    ]
    settings = recipe.settings
    student = stage(
        "student",
        lambda: train(
            recipe.student, lessons, settings, tuning=tuning, vectors=vectors(), progress=progress
        ),
    )
    # Early stopping leaves it at a high learning rate, so a shorter run lets it settle.
    settling = replace(settings, epochs=settings.epochs // 2, learning_rate=2.5e-3, seed=1)
    student = train(student, lessons, settling, progress=progress)
    return student.calibrated(dataset.calibration).scored(
        test=dataset.test, test_random=dataset.examples("test", "random"), checks=check_set()
    )


def _kept(path: Path, make: Callable[[], list[Example]]) -> list[Example]:
    if not path.exists():
        write_lines(path, [json.dumps([e.text, e.target]) for e in make()])
    return [Example(text, tuple(target)) for text, target in map(json.loads, read_lines(path))]
