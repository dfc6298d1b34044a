"""Pre-trained vectors: legal words and phrases from gensim, general words from elsewhere."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from classifier.config import Vectors
from classifier.gensim_build import require_gensim
from classifier.text import key, tokens

Table = dict[str, NDArray[np.float32]]  # commonest word first
Tables = Mapping[Vectors, Table]

JOINER = "_"
SIZE = 100
GENERAL_WORDS = 200_000  # of the three million in Google News, which is sorted by frequency


def _table(words: list[str], vectors: NDArray[np.float32]) -> Table:
    """Centred and of one length, so that no source outweighs another."""
    vectors = vectors - vectors.mean(0)
    vectors *= 0.4 * vectors.shape[1] ** 0.5 / (np.linalg.norm(vectors, axis=1)[:, None] + 1e-9)
    return dict(zip(words, vectors, strict=True))


def legal_vectors(texts: Iterable[str], *, phrases: bool = False, seed: int = 0) -> Table:
    """Word2Vec on the texts, after joining their commonest two-word phrases if asked."""
    require_gensim()
    from gensim.models import Phrases, Word2Vec  # slow to import, and never needed to predict

    statements = [tokens(text) for text in texts]
    if phrases:
        joiner = Phrases(statements, min_count=10, threshold=0.35, scoring="npmi", delimiter=JOINER)
        statements = list(joiner.freeze()[statements])
    # A narrow window groups words by their role in a clause. One worker keeps a seed repeatable.
    model = Word2Vec(
        vector_size=SIZE,
        window=3,
        min_count=3,
        workers=1,
        seed=seed,
        hashfxn=lambda word: crc32(word.encode()),
    )
    model.build_vocab(statements)
    if not len(model.wv):
        return {}
    model.train(statements, total_examples=len(statements), epochs=5)
    return _table(model.wv.index_to_key, model.wv.vectors)


def general_vectors(source: str) -> Table:
    """From a word2vec file (binary if named .bin or .bin.gz), or an encoder's embedding table."""
    words, vectors = _word2vec(Path(source)) if Path(source).is_file() else _embeddings(source)
    rows: dict[str, int] = {}
    for row, word in enumerate(words):
        # The lower-case spelling is the word itself; "May" only stands in where "may" is missing.
        if word.isalpha() and (word.islower() or key(word) not in rows):
            rows[key(word)] = row
    vectors = vectors[list(rows.values())]
    centred = vectors - vectors.mean(0)
    axes = np.linalg.eigh(centred.T @ centred).eigenvectors[:, -SIZE:]
    return _table(list(rows), centred @ axes)


def _word2vec(path: Path) -> tuple[list[str], NDArray[np.float32]]:
    require_gensim()
    from gensim.models import KeyedVectors

    try:
        found = KeyedVectors.load_word2vec_format(
            path, binary=".bin" in path.suffixes, limit=GENERAL_WORDS
        )
    except (ValueError, EOFError) as error:
        raise ValueError(f"{path} is not a word2vec file.") from error
    return found.index_to_key, found.vectors


def _embeddings(name: str) -> tuple[list[str], NDArray[np.float32]]:
    from classifier.transformer import pretrained

    encoder, tokenizer = pretrained(name)
    # A piece is a whole word if the tokenizer chooses it for that word in running text.
    pieces = [tokenizer.decode([piece]).strip() for piece in range(tokenizer.get_vocab_size())]
    whole = {
        word: piece
        for piece, word in enumerate(pieces)
        if tokenizer.encode(f" {word}", add_special_tokens=False).ids == [piece]
    }
    table = encoder.get_input_embeddings().state_dict()["weight"].numpy()
    return list(whole), table[list(whole.values())]
