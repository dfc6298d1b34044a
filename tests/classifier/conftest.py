from itertools import product

import pytest
import torch
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from classifier import load
from classifier.config import Chain, Layer, Settings
from classifier.examples import Example
from classifier.text import tokens
from classifier.training import train

WORDING = {
    "obligation": "shall",
    "prohibition": "shall not",
    "permission": "may",
    "power": "is empowered to",
    "right": "is entitled to",
    "none": "is deemed to",
}
TINY = Chain("tiny", (("learnt",),), (Layer("bilstm", 12),))
QUICK = Settings(epochs=4, batch_size=16, learning_rate=0.02)


def toy(people=("miller", "drover", "cooper", "glazier")):
    verbs, things = ("weigh", "stamp", "store"), ("barley", "hides", "casks")
    return [
        Example.labelled(f"The {person} {WORDING[label]} {verb} the {thing}.", label)
        for person, verb, thing, label in product(people, verbs, things, WORDING)
    ]


@pytest.fixture(scope="session", autouse=True)
def one_thread():
    torch.set_num_threads(1)


@pytest.fixture(scope="session")
def shipped():
    return load()


@pytest.fixture(scope="session")
def tiny():
    return train(TINY, toy(), QUICK)


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    """A small BERT with 16 positions, as a Hugging Face folder."""
    folder = tmp_path_factory.mktemp("encoder")
    words = ["[UNK]", "The", *sorted({word for e in toy() for word in tokens(e.text)})]
    tokenizer = Tokenizer(models.WordLevel({w: n for n, w in enumerate(words)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(words),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=16,
        initializer_range=0.2,
    )
    BertModel(config).save_pretrained(folder)
    return str(folder)
