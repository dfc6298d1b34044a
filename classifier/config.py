"""What to build and how to train it. Free of torch, so that forms and commands can import it."""

from dataclasses import dataclass, replace
from typing import Literal

Vectors = Literal["learnt", "general", "legal", "phrase"]


@dataclass(frozen=True)
class Layer:
    kind: Literal["cnn", "attention", "lstm", "bilstm"]
    size: int
    dropout: float = 0.0
    width: int = 3  # of a convolution, in words


@dataclass(frozen=True)
class Chain:
    """A model over word vectors. Each branch runs its own copy of the layers.

    A branch names the vectors that it lays side by side for each word. The branches' pooled
    outputs are joined and, after an optional hidden layer, give the labels' scores.
    """

    name: str
    branches: tuple[tuple[Vectors, ...], ...]
    layers: tuple[Layer, ...]
    pooling: Literal["max", "attention"] = "max"  # "attention" keeps the maximum as well
    hidden: int = 0
    dropout: float = 0.0  # on the vectors and on the pooled output
    word_dropout: float = 0.0


@dataclass(frozen=True)
class Transformer:
    encoder: str = "nlpaueb/bert-base-uncased-eurlex"  # a Hugging Face name, or a folder
    depth: int | None = None  # keep only this many of the lowest layers
    dropout: float = 0.1
    name: str = "transformer"


Architecture = Chain | Transformer


@dataclass(frozen=True)
class Settings:
    epochs: int = 8
    batch_size: int = 32
    learning_rate: float | None = None  # by default, what suits the architecture
    loss: Literal["cross-entropy", "focal"] = "cross-entropy"
    gamma: float = 2.0  # of the focal loss
    patience: int = 4  # epochs without a better tuning score before stopping
    undersample: bool = False  # cut the largest label down to the size of the second
    negate: float = 0.0  # the share of plain obligations to add again as prohibitions
    lengthen: float = 0.0  # the share of statements to add again behind long conditions
    dropout: bool = True
    temperature: float = 1.0  # divides the scores, to match targets that were softened by as much
    seed: int = 0
    vector_rate: float = 1.0  # the word vectors' learning rate, as a share of the other weights'
    skim: float = 0.0  # the share of statements already learnt that an epoch passes over


_CNN, _ATTENTION = Layer("cnn", 48, 0.1), Layer("attention", 80)
_BILSTM, _LAST_CNN = Layer("bilstm", 256, 0.2), Layer("cnn", 224, 0.3)

# Minkova, Chakravarthy and van Dijck (2023), and the variants that they tried.
FUSION = Chain("fusion", (("learnt",),), (_CNN, _ATTENTION, _BILSTM, _LAST_CNN))
FUSION_VARIANTS = {
    "lstm": replace(FUSION, layers=(_CNN, _ATTENTION, replace(_BILSTM, kind="lstm"), _LAST_CNN)),
    "no-last-cnn": replace(FUSION, layers=FUSION.layers[:-1]),
    "further-cnn": replace(FUSION, layers=(*FUSION.layers, _LAST_CNN)),
    "further-lstm": replace(FUSION, layers=(*FUSION.layers, replace(_BILSTM, kind="lstm"))),
    "further-bilstm": replace(FUSION, layers=(*FUSION.layers, _BILSTM)),
}

# O'Neill, Buitelaar, Robin and O'Brien (2017).
COMBINED = Chain(
    "combined",
    (("general",), ("legal",), ("phrase",)),
    (Layer("bilstm", 64),),
    pooling="attention",
    hidden=128,
    dropout=0.15,
    word_dropout=0.03,
)

# The fusion model as it works best here: pre-trained vectors, no last CNN, and layers that keep
# the size of the vectors, so that each adds to its input.
TUNED_FUSION = Chain(
    "fusion",
    (("general", "legal"),),
    (Layer("cnn", 200, 0.3), Layer("attention", 32), Layer("bilstm", 100)),
    pooling="attention",
    dropout=0.15,
    word_dropout=0.03,
)

ARCHITECTURES: dict[str, Architecture] = {
    "fusion": TUNED_FUSION,
    "combined": COMBINED,
    "transformer": Transformer(),
}
