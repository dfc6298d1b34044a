"""Finds statements that nearly repeat others, so that none is both trained and tested on."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from classifier.text import tokens

RUN = 4  # words
SHARED = 0.7  # of all the runs that either statement has


def _runs(text: str) -> set[tuple[str, ...]]:
    words = [token for token in tokens(text) if token.isalnum()]
    return {tuple(words[at : at + RUN]) for at in range(max(len(words) - RUN + 1, 1))}


class NearCopies:
    """`text in NearCopies(texts)` is true if the text shares most of its wording with one."""

    def __init__(self, texts: Iterable[str]):
        self._sizes: list[int] = []
        self._holders: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for number, runs in enumerate(map(_runs, texts)):
            self._sizes.append(len(runs))
            for run in runs:
                self._holders[run].append(number)

    def __contains__(self, text: str) -> bool:
        runs = _runs(text)
        shared: Counter[int] = Counter()
        for run in runs:
            shared.update(self._holders.get(run, ()))
        return any(n >= SHARED * (len(runs) + self._sizes[i] - n) for i, n in shared.items())
