"""Splitting long lists, since a query takes only so many parameters."""

from collections.abc import Iterable, Iterator
from itertools import islice


def batches[T](items: Iterable[T], size: int = 5000) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch
