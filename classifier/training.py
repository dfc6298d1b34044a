"""The one training loop, for every architecture, from scratch or from a trained model."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from random import Random

import torch
from torch import Tensor, nn, optim
from tqdm import tqdm

from classifier.calibration import Calibration
from classifier.chain import ChainNetwork
from classifier.config import Architecture, Chain, Settings
from classifier.examples import Example
from classifier.model import Model
from classifier.network import Ids, Network, best_device, low_precision
from classifier.sampling import resampled, skimmed
from classifier.text import has_words, tokens
from classifier.vectors import Tables

BETAS = (0.9, 0.99)
LEARNT = 0.03  # a statement whose loss is below this has little left to teach
WARM_UP = 0.06  # the share of training in which the learning rate rises; it then falls to nothing


@dataclass(frozen=True)
class Progress:
    done: float  # from 0 to 1
    epoch: int  # from 1
    loss: float  # the mean so far in this epoch
    tuning_f1: float | None = None  # at the end of an epoch, where there are tuning examples


Report = Callable[[Progress], None]


def train(
    start: Architecture | Model,
    examples: Sequence[Example],
    settings: Settings = Settings(),
    *,
    tuning: Sequence[Example] = (),
    vectors: Tables | None = None,
    progress: Report | None = None,
) -> Model:
    """A new model. One given as `start` is left as it is, and hands on its calibration.

    With `tuning` examples, the best epoch is kept and training stops early. `progress` is called
    after every batch, and may raise to cancel; without it, a terminal shows a progress bar.
    """
    examples = [example for example in examples if has_words(tokens(example.text))]
    if not examples:
        raise ValueError("There are no labelled statements to train on.")
    torch.manual_seed(settings.seed)
    network = _network(start, examples, vectors or {}).to(best_device())
    with _reporting(progress, network.architecture.name) as report:
        _fit(network, examples, settings, tuning, report)
    # Weights are saved in half precision, and a model must predict the same before and after.
    for weights in network.cpu().eval().parameters():
        weights.data = weights.data.half().float()
    return Model(network, start.calibration if isinstance(start, Model) else Calibration())


def _network(start: Architecture | Model, examples: list[Example], vectors: Tables) -> Network:
    if isinstance(start, Model):
        return deepcopy(start.network)
    if isinstance(start, Chain):
        return ChainNetwork.create(start, [tokens(e.text) for e in examples], vectors)
    from classifier.transformer import TransformerNetwork  # transformers is slow to import

    return TransformerNetwork.create(start)


@contextmanager
def _reporting(progress: Report | None, name: str) -> Iterator[Report]:
    if progress:
        yield progress
        return
    with tqdm(total=100, desc=name, unit="%", disable=None) as bar:

        def show(now: Progress) -> None:
            bar.set_postfix(epoch=now.epoch, loss=now.loss, refresh=False)
            bar.update(round(100 * now.done) - bar.n)

        yield show


def loss(scores: Tensor, targets: Tensor, settings: Settings) -> Tensor:
    """For each statement. The focal loss plays down what the network already gets right."""
    log_shares = (scores / settings.temperature).log_softmax(-1)
    if settings.loss == "focal":
        targets = targets * (1 - log_shares.exp()).clamp(min=1e-6) ** settings.gamma
    return -(targets * log_shares).sum(-1)


def _batches(lengths: list[int], size: int, random: Random) -> list[list[int]]:
    """Statements of about one length, to spare padding, in a new grouping and order each time."""
    rows = sorted(range(len(lengths)), key=lambda row: lengths[row] * random.uniform(0.93, 1.07))
    batches = [rows[start : start + size] for start in range(0, len(rows), size)]
    random.shuffle(batches)
    return batches


class _Optimiser:
    """Adam. Of a table of word vectors it touches only the rows that a batch used."""

    def __init__(self, network: Network, vector_rate: float):
        tables = [m.weight for m in network.modules() if isinstance(m, nn.Embedding) and m.sparse]
        self.dense = [w for w in network.parameters() if w.requires_grad and w not in set(tables)]
        self.parts: dict[optim.Optimizer, float] = {
            optim.AdamW(self.dense, betas=BETAS, fused=True): 1.0
        }
        if tables:
            self.parts[optim.SparseAdam(tables, betas=BETAS)] = vector_rate

    def step(self, error: Tensor, rate: float) -> None:
        torch.autograd.backward(error)
        nn.utils.clip_grad_norm_(self.dense, 1.0, foreach=True)
        for part, share in self.parts.items():
            part.param_groups[0]["lr"] = rate * share
            part.step()
            part.zero_grad()


def _fit(
    network: Network,
    examples: list[Example],
    settings: Settings,
    tuning: Sequence[Example],
    report: Report,
) -> None:
    @cache
    def encode(text: str) -> Ids:
        return network.encode(tokens(text))

    random, device = Random(settings.seed), network.device
    rate = settings.learning_rate or network.learning_rate
    optimiser = _Optimiser(network, settings.vector_rate)
    learnt: set[str] = set()
    best_f1, best_epoch, best_weights = -1.0, 0, None
    for epoch in range(1, settings.epochs + 1):
        network.train(settings.dropout)
        rows = skimmed(resampled(examples, settings, random), learnt, settings.skim, random)
        batches = _batches([len(encode(e.text)) for e in rows], settings.batch_size, random)
        total = 0.0
        for step, places in enumerate(batches, 1):
            done = (epoch - 1 + (step - 0.5) / len(batches)) / settings.epochs
            batch = [rows[place] for place in places]
            with low_precision(device):
                scores = network.score([encode(e.text) for e in batch])
            losses = loss(scores, torch.tensor([e.target for e in batch], device=device), settings)
            mean = (losses * torch.tensor([e.weight for e in batch], device=device)).mean()
            optimiser.step(mean, rate * min(done / WARM_UP, (1 - done) / (1 - WARM_UP)))
            total += mean.item()
            if settings.skim:
                for example, value in zip(batch, losses.tolist(), strict=True):
                    (learnt.add if value < LEARNT else learnt.discard)(example.text)
            report(Progress(done, epoch, total / step))
        f1 = Model(network).score(tuning).macro_f1 if tuning else None
        report(Progress(epoch / settings.epochs, epoch, total / len(batches), f1))
        if f1 is None:
            continue
        if f1 >= best_f1:
            best_f1, best_epoch, best_weights = f1, epoch, deepcopy(network.state_dict())
        elif epoch - best_epoch >= settings.patience:
            break
    if best_weights:
        network.load_state_dict(best_weights)
