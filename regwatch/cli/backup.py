import sys
from pathlib import Path
from tempfile import NamedTemporaryFile

import click


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
def command(file: Path) -> None:
    """Write everything to one zip FILE, or to standard output for -. regwatch may be running."""
    if file.exists() or file.is_symlink():
        raise click.ClickException(f"{file} exists, and a backup never overwrites a file")
    if not file.parent.is_dir():
        raise click.ClickException(f"there is no folder {file.parent}")
    from regwatch.home import open_home

    open_home()
    from regwatch.backup import back_up, in_words

    if str(file) == "-":
        click.echo(f"Backed up {in_words(back_up(sys.stdout.buffer))}.", err=True)
        return
    # Under another name until it is whole, and readable by its owner alone.
    with NamedTemporaryFile(dir=file.parent, suffix=".partial", delete=False) as partial:
        try:
            counts = back_up(partial)
            partial.close()
            Path(partial.name).rename(file)
        finally:
            Path(partial.name).unlink(missing_ok=True)
    click.echo(f"Backed up {in_words(counts)} to {file}.")
