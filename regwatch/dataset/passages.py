"""The stretches of a provision that a label can belong to."""

from collections import defaultdict
from collections.abc import Iterator

from regwatch.law.document import Provision, Role


def passages(provision: Provision) -> Iterator[str]:
    """Each statement, then the provision and each subdivision of it that has several parts."""
    yield from (statement.text for statement in provision.statements)
    divisions: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for part in provision.parts:
        if part.role != Role.HEADING:
            for depth in range(min(len(part.path), 2) + 1):
                number = part.number if len(part.path) > depth else ""
                divisions[part.path[:depth]].append(f"{number} {part.printed}".strip())
    yield from (" ".join(parts) for parts in divisions.values() if len(parts) > 1)
