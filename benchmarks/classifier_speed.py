"""Statements a second from raw text, beside BERT-base, on one thread.

    python -m benchmarks.classifier_speed

BERT-base gets the same length-sorted batches, and is timed in bfloat16 too where the CPU has it.
"""

import json
import os
import time
from pathlib import Path
from random import Random

import torch

from classifier import load
from classifier.config import Transformer
from classifier.model import Model
from classifier.network import low_precision
from classifier.transformer import TransformerNetwork

BERT = "google-bert/bert-base-uncased"
STATEMENTS, REPEATS = 200, 25


def rate(model: Model, texts: list[str]) -> float:
    model.predict(texts[:8])
    started = time.process_time()
    model.predict(texts)
    return len(texts) / (time.process_time() - started)


def main() -> None:
    torch.set_num_threads(1)
    path = Path(os.environ["REGWATCH_CORPUS"], "labels", "statements.jsonl")
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    texts = Random(0).sample([row["text"] for row in rows if row["sample"] == "random"], STATEMENTS)
    shipped = rate(load(), texts * REPEATS)  # nothing is cached, so repeats cost what new ones do
    bert = Model(TransformerNetwork.create(Transformer(BERT)))
    rivals = {"BERT-base": rate(bert, texts)}
    with low_precision(bert.network.device):
        if torch.is_autocast_enabled("cpu"):
            rivals["BERT-base in bfloat16"] = rate(bert, texts)
    print("| model | statements a second | the shipped model is faster by |\n|---|---|---|")
    print(f"| shipped | {shipped:,.0f} | |")
    for name, speed in rivals.items():
        print(f"| {name} | {speed:.1f} | {shipped / speed:.0f} times |")


if __name__ == "__main__":
    main()
