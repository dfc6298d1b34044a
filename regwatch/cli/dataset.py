from pathlib import Path
from tempfile import TemporaryDirectory

import click

from regwatch.cli._output import say

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_NEW_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.group()
def command() -> None:
    """Rebuild the classifier's data set, and the shipped model from it."""


def _warn(message: str) -> None:
    say(f"Skipped {message}", err=True)


def _in_home(folder: Path | None) -> Path:
    if folder:
        return folder
    from regwatch.settings.base import HOME

    return HOME / "dataset"


@command.command()
@click.option("--from", "acts", type=_FOLDER, help="A folder of acts, in place of the publishers.")
@click.option("--output", type=_NEW_FOLDER, help="By default, dataset in the home.")
def build(acts: Path | None, output: Path | None) -> None:
    """Join the project's labels to the acts' text."""
    from regwatch.dataset import catalogue, documents
    from regwatch.dataset.build import build

    entries = catalogue.entries()
    if acts:
        built = build(entries, documents.from_folder(acts, _warn))
    else:
        from regwatch.home import open_home

        open_home()
        from regwatch.jobs.publishers import client_for

        built = build(entries, documents.from_publishers(entries, client_for, _warn))
    built.dataset.write(_in_home(output))
    click.echo(
        f"Found {len(entries) - built.missing:,} of {len(entries):,} labelled statements, and "
        f"dropped {built.repeats:,} that repeat held-out ones. Wrote them, with "
        f"{len(built.dataset.unlabelled):,} unlabelled statements, to {_in_home(output)}."
    )


@command.command()
@click.argument("output", type=_NEW_FOLDER)
@click.option("--dataset", type=_FOLDER, help="By default, dataset in the home.")
@click.option("--work", type=_NEW_FOLDER, help="Keep finished teachers here, and reuse them.")
def train(output: Path, dataset: Path | None, work: Path | None) -> None:
    """Train a model as the shipped one was trained, into the folder OUTPUT."""
    from classifier.dataset import Dataset
    from classifier.recipe import rebuild

    with TemporaryDirectory() as scratch:
        model = rebuild(Dataset.read(_in_home(dataset)), work or Path(scratch))
    model.save(output)
    click.echo(f"{model.name}: macro-F1 {model.scores['test']['macro_f1']:.3f} on the test acts.")


@command.command()
@click.argument("output", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--from", "acts", type=_FOLDER, required=True, help="A folder of acts.")
@click.option("--dataset", type=_FOLDER, help="By default, dataset in the home.")
def relink(output: Path, acts: Path, dataset: Path | None) -> None:
    """Match a data set's labels to statements as they are split now, and list them in OUTPUT."""
    from classifier.dataset import Dataset
    from regwatch.dataset import catalogue, documents
    from regwatch.dataset.carry import carry

    records = Dataset.read(_in_home(dataset)).records
    entries = carry(records, documents.from_folder(acts, _warn))
    catalogue.write_entries(entries, output)
    click.echo(f"Carried {len(entries):,} of {len(records):,} labels over.")
