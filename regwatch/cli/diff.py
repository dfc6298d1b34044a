"""`regwatch diff`: compare two files, with no database."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from classifier.prediction import Prediction
    from regwatch.law import Document

WIDEST = 110


@click.command()
@click.argument("old", type=click.Path(path_type=Path))
@click.argument("new", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the report to a file ending in .html, .docx, .xlsx or .csv.",
)
def command(old: Path, new: Path, as_json: bool, output: Path | None) -> None:
    """Compare two versions of an act.

    OLD and NEW are Formex (XML, zip or unpacked folder), EUR-Lex (X)HTML or CLML.
    """
    import classifier
    from regwatch.analysis.analyse import analyse
    from regwatch.analysis.plain import as_values
    from regwatch.analysis.terminal import as_text
    from regwatch.analysis.wording import headline

    documents = _read(old), _read(new)
    if output:
        _check(output, old, new)
    report = analyse(*documents, _predict, classifier.describe(classifier.SHIPPED).name)
    if output:
        from regwatch.analysis.exports import export

        try:
            output.write_bytes(export(report, output.suffix.lower()))
        except OSError as error:
            raise click.ClickException(f"{output} cannot be written: {error.strerror}") from error
    if as_json:
        click.echo(json.dumps(as_values(report), indent=2))
    elif output:
        click.echo(f"{headline(report)} Wrote {output}")
    else:
        click.echo(as_text(report, min(shutil.get_terminal_size().columns, WIDEST)))


def _read(path: Path) -> Document:
    from regwatch.law import UnreadableDocument, read_path

    try:
        return read_path(path)
    except UnreadableDocument as error:
        raise click.ClickException(f"{path}: {error}") from error


def _check(output: Path, *sources: Path) -> None:
    from regwatch.analysis.exports import WRITERS

    if output.suffix.lower() not in WRITERS:
        raise click.ClickException(f"{output}: the name must end in one of {', '.join(WRITERS)}")
    if output.exists() and any(map(output.samefile, sources)):
        raise click.ClickException(f"{output} is one of the versions, and would be overwritten")


def _predict(texts: Sequence[str]) -> Sequence[Prediction]:
    """Loads the model only now, so that a refusal or a pair with no change is quick."""
    import classifier

    return classifier.load().predict(texts)
