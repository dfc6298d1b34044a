"""Which model is active, and where models are kept.

Workers share no disk, so a model's files are in the database. The home holds a copy to load from,
which is checked against its checksums and made again whenever it is missing or damaged.
"""

import shutil
import threading
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import transaction
from filelock import FileLock

import classifier
from classifier import folder as layout
from regwatch.labels.models import ModelPiece, TrainedModel

if TYPE_CHECKING:
    from classifier.model import Model

FILES = (layout.WEIGHTS, layout.VOCABULARY, layout.MANIFEST, layout.CHECKSUMS)
PIECE_BYTES = 8 * 2**20  # a transformer is too large for one value in one query

_loading = threading.Lock()


def active_model() -> TrainedModel:
    """One query, but for the first call on a new database, which enters the shipped model."""
    return TrainedModel.objects.filter(active=True).first() or shipped_model(active=True)[0]


def shipped_model(*, active: bool = False) -> tuple[TrainedModel, bool]:
    """The model that came with this release, and whether it is new to the database."""
    return TrainedModel.objects.get_or_create(
        name=classifier.describe(classifier.SHIPPED).name,
        defaults={"shipped": True, "active": active},
    )


@transaction.atomic
def register(name: str, folder: Path) -> TrainedModel:
    """Keep the model in a folder, without making it active."""
    model = TrainedModel.objects.create(name=name)
    keep_files(model, folder)
    return model


def keep_files(model: TrainedModel, folder: Path) -> None:
    if model.pieces.exists():
        return
    classifier.verify(folder)
    with transaction.atomic():
        for name in FILES:
            with (folder / name).open("rb") as file:
                for position, data in enumerate(iter(partial(file.read, PIECE_BYTES), b"")):
                    piece = ModelPiece(model=model, file=name, position=position, data=data)
                    # Another worker may be keeping the shipped model at the same moment.
                    ModelPiece.objects.bulk_create([piece], ignore_conflicts=True)


def folder_of(model: TrainedModel) -> Path:
    """A folder that holds the model, whole. Raises DamagedModel."""
    if model.name == classifier.describe(classifier.SHIPPED).name:
        # The next release takes these files away, while reports go on naming the model.
        keep_files(model, classifier.SHIPPED)
        return classifier.SHIPPED
    folder = Path(settings.HOME, "models", model.name)
    folder.parent.mkdir(exist_ok=True)
    with FileLock(folder.parent / "cache.lock"):
        try:
            classifier.verify(folder)
        except classifier.DamagedModel:
            _write_out(model, folder)
            classifier.verify(folder)
    return folder


def loaded(model: TrainedModel) -> Model:
    """Imports torch, so it is for jobs and never for views."""
    # A worker's threads would otherwise each load a copy.
    with _loading:
        return _load(model.name)


@lru_cache(maxsize=2)
def _load(name: str) -> Model:
    return classifier.load(folder_of(TrainedModel.objects.get(name=name)))


def _write_out(model: TrainedModel, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for pk, name in model.pieces.order_by("position").values_list("pk", "file"):
        with (folder / name).open("ab") as file:
            file.write(ModelPiece.objects.values_list("data", flat=True).get(pk=pk))
