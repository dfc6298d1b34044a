from pathlib import Path

import click

from regwatch.cli._output import say


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def command(files: tuple[Path, ...]) -> None:
    """Store versions from files, and report on them. Nobody is alerted."""
    from regwatch.home import open_home

    open_home()
    from regwatch.jobs.importing import import_files

    refused = []
    for file, outcome in import_files(files):
        if isinstance(outcome, Exception):
            refused.append(f"{file}: {outcome}")
            outcome = f"refused: {outcome}"
        say(f"{file}: {outcome}")
    if refused:
        others = f" (and {len(refused) - 1} more refused)" if len(refused) > 1 else ""
        raise click.ClickException(refused[0] + others)
