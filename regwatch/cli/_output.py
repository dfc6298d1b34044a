"""Printing what a publisher, a file or a person wrote."""

import click


def say(line: str, *, err: bool = False) -> None:
    """As one line, and with nothing in it that a terminal would obey."""
    from regwatch.analysis.wording import printable

    click.echo(printable(" ".join(line.splitlines())), err=err)
