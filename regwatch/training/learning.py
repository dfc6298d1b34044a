"""One run, from its material to a candidate and a verdict. It needs torch and no database."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from random import Random
from textwrap import shorten

import classifier
from classifier import Prediction, vectors
from classifier.calibration import MIN_EXAMPLES
from classifier.checks import check_set
from classifier.config import ARCHITECTURES, Chain, Settings, Transformer, Vectors
from classifier.dataset import Dataset
from classifier.examples import Example
from classifier.invented import invented_examples
from classifier.model import Model
from classifier.overlap import NearCopies
from classifier.text import key
from classifier.training import Progress, train
from regwatch.batches import batches
from regwatch.example import eu_versions, uk_versions
from regwatch.law import read
from regwatch.training import comparison, lessons, replay
from regwatch.training.comparison import Trial, Verdict
from regwatch.training.orders import Order, Outcome
from regwatch.training.rules import Rule, find_rules, overruled, ruling

POOL = 20_000  # statements searched for house rules and drawn on for the replay
TRANSFORMER_EPOCHS = 3
LOSSES_SHOWN = 5
TRAINING_STARTS, TRAINING_ENDS = 0.15, 0.8

type Tell = Callable[[float, str], None]  # how much is done, and a line for the log or nothing


@dataclass(frozen=True)
class _Upload:
    """A labelled file for a full run: a fifth to test on, and a fifth to calibrate on if it can."""

    train: list[Example]
    calibration: list[Example]
    test: list[Example]

    @classmethod
    def of(cls, examples: Sequence[Example]) -> _Upload:
        rest, test = lessons.split(examples)
        calibration = [example for example in rest if lessons.fifth_of(example.text) == 1]
        if len(calibration) < MIN_EXAMPLES:
            return cls(rest, [], test)
        return cls([e for e in rest if lessons.fifth_of(e.text) != 1], calibration, test)


class Learner:
    def __init__(self, order: Order, tell: Tell) -> None:
        self.order, self.tell = order, tell
        self.full = bool(order.options.architecture)
        self.parent = classifier.load(order.parent)
        self.dataset = Dataset.read(Path(order.dataset)) if order.dataset else Dataset([], [])
        self.upload = _Upload.of(order.uploaded if self.full else [])
        self.corrections = [*order.corrections, *([] if self.full else order.uploaded)]
        self.learnt, self.held_back = lessons.split(self.corrections)
        self.notes: list[str] = []

    def run(self, folder: Path) -> Outcome:
        """Saves the candidate in the folder."""
        self.tell(
            0.03, f"Corrections: {len(self.learnt)} to learn, {len(self.held_back)} held back."
        )
        digest = lessons.digest(self.learnt)
        unchanged = not self.full and (not self.learnt or digest in self.order.parent_learnt)
        rules = [] if unchanged else self._house_rules()
        # The parent already follows its own rules, so they are not found again. They still
        # overrule the labels of the check set and the data set.
        inherited = [] if self.full else self.order.parent_rules
        standing = [*rules, *inherited]
        if unchanged:
            self._note("It is not trained, and keeps the parent's weights and calibration.")
            candidate = self.parent
        else:
            trained = self._from_scratch(rules) if self.full else self._from_parent(rules)
            candidate = self._calibrated(trained, standing)
        self.tell(TRAINING_ENDS, "Comparing the candidate with the active model.")
        trials = self._trials(candidate, standing)
        verdict, grounds = comparison.judge(*trials[:2])
        if trials[0].lost:
            self._note_losses(candidate, standing)
        if unchanged:
            verdict, grounds = Verdict.SAME, ["There was nothing new to learn.", *grounds]
        shown = [trial for trial in trials if trial.count]
        replace(candidate, scores={trial.name: trial.candidate for trial in shown}).save(folder)
        return Outcome(
            verdict=verdict,
            grounds=grounds,
            notes=self.notes,
            rules=rules,
            inherited=inherited,
            trials=shown,
            learnt=digest,
            learnt_without_file=lessons.digest(lessons.split(self.order.corrections)[0]),
            predictions=[] if unchanged else self._stored_predictions(candidate),
        )

    def _note(self, sentence: str, done: float = TRAINING_ENDS) -> None:
        self.notes.append(sentence)
        self.tell(done, sentence)

    @cached_property
    def _reference(self) -> Model:
        """The model that the corrections overrule. A full run starts again from shipped labels."""
        return classifier.load() if self.full else self.parent

    @cached_property
    def _pool(self) -> list[tuple[str, Prediction]]:
        """Uncorrected statements, stored ones first, and the reference model's answer for each."""
        examples = [*eu_versions().values(), *uk_versions().values()]
        invented = [
            s.text for data in examples for p in read(data).provisions for s in p.statements
        ]
        # Rare turns of phrase, which a small store would leave to be forgotten.
        invented += [example.text for example in invented_examples()]
        unlabelled = Random(0).sample(
            self.dataset.unlabelled, min(POOL, len(self.dataset.unlabelled))
        )
        distinct = {key(text): text for text in [*self.order.stored[:POOL], *invented, *unlabelled]}
        for example in self.corrections:
            distinct.pop(key(example.text), None)
        texts = list(distinct.values())[:POOL]
        return list(zip(texts, self._reference.predict(texts), strict=True))

    @cached_property
    def _kept_out(self) -> NearCopies:
        tested = [*check_set(), *self.held_back, *self.dataset.test, *self.upload.test]
        calibrating = [*self.dataset.calibration, *self.upload.calibration]
        return NearCopies(example.text for example in [*tested, *calibrating])

    def _house_rules(self) -> list[Rule]:
        if not self.learnt:
            return []
        predictions = self._reference.predict(example.text for example in self.learnt)
        rules = find_rules(zip(self.learnt, predictions, strict=True), self._pool)
        for rule in rules:
            self.tell(0.1, f"House rule, from {rule.corrections} corrections: {rule}.")
        return rules

    def _from_parent(self, rules: list[Rule]) -> Model:
        # An earlier version of a corrected statement would be replayed with the wrong label.
        corrected = NearCopies(example.text for example in self.learnt)
        stored = [
            (text, prediction.label)
            for text, prediction in self._pool
            if text not in self._kept_out and text not in corrected
        ]
        examples = replay.training_set(self.parent, self.learnt, rules, stored)
        self.tell(TRAINING_STARTS, f"Training on {len(examples):,} statements, mostly replayed.")
        return replay.teach(self.parent, examples, partial(self._step, replay.SETTINGS.epochs))

    def _from_scratch(self, rules: list[Rule]) -> Model:
        options = self.order.options
        # One label a statement: a correction before the file's, and that before the data set's.
        labelled = [*overruled(self.dataset.train, rules), *self.upload.train]
        allowed = [example for example in labelled if example.text not in self._kept_out]
        examples = list({key(e.text): e for e in [*allowed, *self.learnt]}.values())
        architecture = ARCHITECTURES[options.architecture]
        if isinstance(architecture, Transformer):
            architecture = replace(architecture, encoder=options.encoder)
        tables = self._vectors(architecture, examples) if isinstance(architecture, Chain) else {}
        epochs = options.epochs or (Settings.epochs if tables else TRANSFORMER_EPOCHS)
        self.tell(TRAINING_STARTS, f"Training on {len(examples):,} labelled statements.")
        trained = train(
            architecture,
            examples,
            Settings(epochs=epochs, loss=options.loss),
            tuning=overruled(self.dataset.tuning, rules),
            vectors=tables,
            progress=partial(self._step, epochs),
        )
        return replace(trained, calibration=self.parent.calibration)

    def _vectors(self, chain: Chain, examples: list[Example]) -> vectors.Tables:
        texts = [example.text for example in examples] + self.dataset.unlabelled
        if self.order.options.fresh_vectors:
            texts += self.order.stored
        self.tell(0.12, f"Training legal vectors on {len(texts):,} statements.")
        tables: dict[Vectors, vectors.Table] = {"legal": vectors.legal_vectors(texts)}
        if any("phrase" in branch for branch in chain.branches):
            tables["phrase"] = vectors.legal_vectors(texts, phrases=True)
        if self.order.general_vectors:
            tables["general"] = vectors.general_vectors(self.order.general_vectors)
        return tables

    def _step(self, epochs: int, now: Progress) -> None:
        done = TRAINING_STARTS + now.done * (TRAINING_ENDS - TRAINING_STARTS)
        line = ""
        if now.done == now.epoch / epochs:
            tuning = "" if now.tuning_f1 is None else f", tuning macro-F1 {now.tuning_f1:.3f}"
            line = f"Epoch {now.epoch}: loss {now.loss:.3f}{tuning}."
        self.tell(done, line)

    def _calibrated(self, model: Model, rules: list[Rule]) -> Model:
        # Corrections will not do: they are the model's mistakes, not a fair sample.
        examples = [e for e in self.dataset.calibration if not ruling(rules, e.text, e.label)]
        examples += self.upload.calibration
        if len(examples) < MIN_EXAMPLES:
            self._note(
                f"There are too few true labels to fit a calibration ({len(examples)} of "
                f"{MIN_EXAMPLES}), so it keeps the parent's."
            )
            return model
        self._note(f"It is calibrated on {len(examples):,} labelled statements.")
        return model.calibrated(examples)

    def _trials(self, candidate: Model, rules: list[Rule]) -> list[Trial]:
        corrected = NearCopies(example.text for example in self.learnt)

        def trial(name: str, examples: Sequence[Example], rules: Sequence[Rule] = ()) -> Trial:
            kept = [
                e
                for e in examples
                if e.text not in corrected and not ruling(rules, e.text, e.label)
            ]
            before, after = (m.predict(e.text for e in kept) for m in (self.parent, candidate))
            return comparison.trial(name, kept, before, after, len(examples) - len(kept))

        return [
            trial(comparison.CHECK_SET, check_set(), rules),
            trial(comparison.HELD_BACK, self.held_back),
            trial(comparison.TEST_ACTS, self.dataset.test, rules),
            trial(comparison.UPLOAD_TEST, self.upload.test),
        ]

    def _note_losses(self, candidate: Model, rules: list[Rule]) -> None:
        """So that an admin can tell a toss-up that fell the other way from real forgetting."""
        checks = [e for e in check_set() if not ruling(rules, e.text, e.label)]
        before, after = (m.predict(e.text for e in checks) for m in (self.parent, candidate))
        lost = [
            (was.probabilities[was.label], example, now.label)
            for example, was, now in zip(checks, before, after, strict=True)
            if was.label == example.label != now.label
        ]
        for sure, example, label in sorted(lost, key=lambda loss: -loss[0])[:LOSSES_SHOWN]:
            self._note(
                f"Lost on the check set: “{shorten(example.text, 140, placeholder='…')}” is "
                f"{example.label}, not {label}. The active model was {sure:.0%} sure."
            )

    def _stored_predictions(self, candidate: Model) -> list[Prediction]:
        stored = self.order.stored
        self.tell(TRAINING_ENDS, f"Classifying {len(stored):,} stored statements.")
        predictions: list[Prediction] = []
        for batch in batches(stored, 1000):
            predictions += candidate.predict(batch)
            self.tell(TRAINING_ENDS + 0.17 * len(predictions) / len(stored), "")
        return predictions
