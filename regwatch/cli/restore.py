import shutil
from tempfile import TemporaryFile
from typing import IO

import click


@click.command()
@click.argument("file", type=click.File("rb"))
def command(file: IO[bytes]) -> None:
    """Fill a new home or database from a backup FILE, or from standard input for -."""
    from regwatch.home import set_up, sole_use

    set_up()
    from regwatch.backup import BackupError, in_words, restore

    with sole_use(), TemporaryFile() as copy:
        if not file.seekable():
            shutil.copyfileobj(file, copy)
        try:
            counts = restore(file if file.seekable() else copy)
        except BackupError as error:
            raise click.ClickException(f"cannot restore {file.name}: {error}") from error
    click.echo(f"Restored {in_words(counts)}.")
