"""The templates that exports are written from."""

from collections.abc import Iterator

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from regwatch.analysis import reading, wording
from regwatch.batches import batches
from regwatch.paths import TEMPLATES

_environment = Environment(
    loader=FileSystemLoader(TEMPLATES / "export"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def rendered(template: str, **values: object) -> Iterator[bytes]:
    """In pieces, so that a long report need not be held as one string."""
    pieces = _environment.get_template(template).generate(values, reading=reading, wording=wording)
    return (wording.printable("".join(batch)).encode() for batch in batches(pieces))
