"""Retraining."""

from pathlib import Path

from regwatch.settings.base import HOME
from regwatch.settings.environment import count, text

# A default run starts by itself after this many new corrections. 0 means never.
RETRAIN_AFTER = count("REGWATCH_RETRAIN_AFTER", 100)
# The folder that `regwatch dataset` wrote, if it has been run.
DATASET = Path(text("REGWATCH_DATASET") or HOME / "dataset").expanduser().resolve()
# For a full run: a word2vec file or a Hugging Face encoder. Without one they are learnt.
GENERAL_VECTORS = text("REGWATCH_GENERAL_VECTORS")
