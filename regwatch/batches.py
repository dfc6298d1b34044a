"""Splitting long lists, since a query takes only so many parameters."""

from collections.abc import Iterable, Iterator
from itertools import batched


def batches[T](items: Iterable[T], size: int = 5000) -> Iterator[list[T]]:
    return map(list, batched(items, size, strict=False))
