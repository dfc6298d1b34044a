"""Any Hugging Face encoder with a linear head."""

import json
import re
from typing import Any, Self

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoTokenizer, PreTrainedModel

from classifier.config import Transformer
from classifier.network import Ids, Network
from classifier.prediction import LABELS

_NEEDLESS_SPACE = re.compile(r" (?=[,.;:)])|(?<=\() | (?=' s\b)|(?<=') (?=s\b)")


def pretrained(name: str, **config: Any) -> tuple[PreTrainedModel, Tokenizer]:
    try:
        encoder = AutoModel.from_pretrained(name, use_safetensors=True, **config)
        return encoder.float(), AutoTokenizer.from_pretrained(name).backend_tokenizer
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise ValueError(f"The encoder {name} could not be loaded: {cause}") from error


class TransformerNetwork(Network):
    learning_rate = 5e-5

    def __init__(self, architecture: Transformer, encoder: PreTrainedModel, tokenizer: Tokenizer):
        super().__init__()
        self.architecture = architecture
        self.encoder = encoder
        self.tokenizer = tokenizer
        tokenizer.no_truncation()
        tokenizer.no_padding()
        # A third of the weights, and a few thousand statements have little to teach them.
        encoder.get_input_embeddings().requires_grad_(False)
        self.head = nn.Sequential(
            nn.Dropout(architecture.dropout), nn.Linear(encoder.config.hidden_size, len(LABELS))
        )

    @classmethod
    def create(cls, architecture: Transformer) -> Self:
        depth = {"num_hidden_layers": architecture.depth} if architecture.depth else {}
        return cls(architecture, *pretrained(architecture.encoder, **depth))

    @classmethod
    def restore(cls, architecture: Transformer, vocabulary: dict[str, Any]) -> Self:
        config = AutoConfig.for_model(**vocabulary["encoder"])
        encoder = AutoModel.from_config(config)  # type: ignore[no-untyped-call]
        return cls(architecture, encoder, Tokenizer.from_str(json.dumps(vocabulary["tokenizer"])))

    def vocabulary(self) -> dict[str, Any]:
        return {
            "encoder": json.loads(self.encoder.config.to_json_string(use_diff=False)),
            "tokenizer": json.loads(self.tokenizer.to_str()),
        }

    def encode(self, tokens: list[str]) -> Ids:
        text = _NEEDLESS_SPACE.sub("", " ".join(tokens)).capitalize()
        return np.array(self.tokenizer.encode(text).ids, dtype=np.int64)[:, None]

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        # What does not fit the encoder is read in further windows. RoBERTa reserves two positions.
        window = self.encoder.config.max_position_embeddings - 2
        pieces = zip(torch.split(ids[..., 0], window, 1), torch.split(mask, window, 1), strict=True)
        states = torch.cat(
            [self.encoder(input_ids=i, attention_mask=m).last_hidden_state for i, m in pieces], 1
        )
        mean = states.masked_fill(~mask[..., None], 0).sum(1) / mask.sum(1, keepdim=True)
        scores: Tensor = self.head(mean)
        return scores
