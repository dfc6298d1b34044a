"""A model's folder: its manifest and checksums. Free of torch."""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

FORMAT = 1
MANIFEST = "model.json"
CHECKSUMS = "checksums.json"
WEIGHTS = "weights.safetensors"
VOCABULARY = "vocabulary.json"


class DamagedModel(ValueError):
    """The folder holds no usable model. The message names the folder and the file."""


@dataclass(frozen=True)
class Manifest:
    name: str
    architecture: dict[str, Any]
    calibration: dict[str, Any]
    scores: dict[str, Any]  # by the name of the set that was scored, as Scores.as_dict gives them
    labels: list[str]
    format: int = FORMAT


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _damaged(folder: Path, cause: str) -> DamagedModel:
    return DamagedModel(f"The model in {folder} cannot be used: {cause}.")


def _read(folder: Path, name: str) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / name).read_bytes()))
    except FileNotFoundError:
        raise _damaged(folder, f"{name} is missing") from None
    except (OSError, ValueError, TypeError) as error:
        raise _damaged(folder, f"{name} is unreadable") from error


def seal(folder: Path, manifest: Manifest) -> None:
    """Write the manifest and, last, the checksums: a half-written folder never verifies."""
    (folder / MANIFEST).write_text(json.dumps(asdict(manifest)), encoding="utf-8")
    sums = {name: _checksum(folder / name) for name in (MANIFEST, VOCABULARY, WEIGHTS)}
    (folder / CHECKSUMS).write_text(json.dumps(sums, indent=1), encoding="utf-8")


def describe(folder: Path) -> Manifest:
    """A model's name, architecture, calibration and scores, without reading its weights."""
    fields = _read(folder, MANIFEST)
    if fields.get("format") != FORMAT:
        raise _damaged(folder, f"{MANIFEST} has format {fields.get('format')}, not {FORMAT}")
    try:
        return Manifest(**fields)
    except TypeError as error:
        raise _damaged(folder, f"{MANIFEST} is not a model's manifest") from error


def verify(folder: Path) -> dict[str, str]:
    """Each file's SHA-256, once all are seen to match."""
    sums = _read(folder, CHECKSUMS)
    for name in (MANIFEST, VOCABULARY, WEIGHTS):
        if not (folder / name).is_file():
            raise _damaged(folder, f"{name} is missing")
        if _checksum(folder / name) != sums.get(name):
            raise _damaged(folder, f"{name} does not match its checksum")
    return sums
