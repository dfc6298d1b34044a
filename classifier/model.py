"""A trained network with its calibration: what predicts, explains, saves and loads."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from math import ceil
from pathlib import Path
from typing import Any, Self

import numpy as np
import safetensors.torch

from classifier import folder
from classifier.calibration import MIN_EXAMPLES, Calibration, Matrix, softmax
from classifier.chain import ChainNetwork
from classifier.config import Chain, Layer, Transformer
from classifier.examples import Example
from classifier.network import Network
from classifier.prediction import LABELS, Prediction
from classifier.scoring import Scores, score
from classifier.text import has_words, tokens

CHUNK = 20_000  # statements tokenised at a time, which bounds the memory that a long list takes
EXPLAINED_WORDS = 60_000  # words read for one explanation; past it, words are hidden in runs
_CERTAINLY_NONE = [0.0 if label == "none" else -1e4 for label in LABELS]


@dataclass(frozen=True, eq=False)
class Model:
    network: Network
    calibration: Calibration = field(default_factory=Calibration)
    scores: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def name(self) -> str:
        """Such as "fusion-3fa94c01d2". Models that can predict differently differ in name."""
        digest = hashlib.sha256(self._weights() + self._vocabulary())
        digest.update(repr(self.calibration).encode())
        return f"{self.network.architecture.name}-{digest.hexdigest()[:10]}"

    def logits(self, texts: Sequence[str]) -> Matrix:
        """Uncalibrated scores. A text without a word in it is certainly "none"."""
        logits = np.tile(_CERTAINLY_NONE, (len(texts), 1))
        for start in range(0, len(texts), CHUNK):
            statements = enumerate(map(tokens, texts[start : start + CHUNK]), start)
            ids = {row: self.network.encode(found) for row, found in statements if has_words(found)}
            if ids:
                logits[list(ids)] = self.network.score_all(list(ids.values())).numpy()
        return logits

    def predict(self, texts: Iterable[str]) -> list[Prediction]:
        if isinstance(texts, str):
            raise TypeError("predict takes a list of statements, not one string.")
        return self.calibration.predictions(self.logits(list(texts)))

    def explain(self, text: str) -> list[tuple[str, float]]:
        """Each word as written, with how far it supports (up to 1) or opposes the predicted label.

        The weight is the fall in the label's log-odds without the word, over the largest such move.
        """
        words = text.split()
        if not has_words(tokens(text)):
            return [(word, 0.0) for word in words]
        run = ceil(len(words) ** 2 / EXPLAINED_WORDS)
        without = [" ".join(words[:at] + words[at + run :]) for at in range(0, len(words), run)]
        shares = softmax(self.logits([text, *without]))
        support = shares[:, shares[0].argmax()].clip(1e-9, 1 - 1e-9)
        odds = np.log(support / (1 - support))
        falls = odds[0] - odds[1:]
        weights = (falls / max(np.abs(falls).max(), 1.0)).tolist()
        return [(word, weights[at // run]) for at, word in enumerate(words)]

    def score(self, examples: Sequence[Example]) -> Scores:
        return score(self.predict(example.text for example in examples), examples)

    def calibrated(self, examples: Sequence[Example]) -> Self:
        """With a calibration fitted on these, or itself if they are too few to fit one."""
        if len(examples) < MIN_EXAMPLES:
            return self
        logits = self.logits([example.text for example in examples])
        return replace(self, calibration=Calibration.fit(logits, examples))

    def scored(self, **sets: Sequence[Example]) -> Self:
        """With its scores on each named set, to be kept in its folder."""
        return replace(self, scores={n: self.score(rows).as_dict() for n, rows in sets.items()})

    def _weights(self) -> bytes:
        weights = self.network.state_dict().items()
        return safetensors.torch.save(
            {k: (w.half() if w.is_floating_point() else w).contiguous() for k, w in weights}
        )

    def _vocabulary(self) -> bytes:
        return json.dumps(self.network.vocabulary(), separators=(",", ":")).encode()

    def save(self, path: Path) -> None:
        path.mkdir(parents=True, exist_ok=True)
        (path / folder.WEIGHTS).write_bytes(self._weights())
        (path / folder.VOCABULARY).write_bytes(self._vocabulary())
        architecture, calibration = asdict(self.network.architecture), asdict(self.calibration)
        folder.seal(
            path, folder.Manifest(self.name, architecture, calibration, self.scores, list(LABELS))
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        folder.verify(path)
        manifest = folder.describe(path)
        vocabulary = json.loads((path / folder.VOCABULARY).read_bytes())
        network = _untrained(manifest.architecture, vocabulary)
        network.load_state_dict(safetensors.torch.load_file(path / folder.WEIGHTS))
        model = cls(network.eval(), Calibration(**manifest.calibration), manifest.scores)
        vars(model)["name"] = manifest.name  # the stored name outlives library upgrades
        return model


def _untrained(fields: dict[str, Any], vocabulary: Any) -> Network:
    if "encoder" in fields:
        from classifier.transformer import TransformerNetwork  # transformers is slow to import

        return TransformerNetwork.restore(Transformer(**fields), vocabulary)
    nested: dict[str, Any] = {
        "branches": tuple(map(tuple, fields["branches"])),
        "layers": tuple(Layer(**layer) for layer in fields["layers"]),
    }
    return ChainNetwork(Chain(**fields | nested), vocabulary)
