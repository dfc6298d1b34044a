import click

from regwatch.cli._output import say

# Both have been amended, and are held in every format that regwatch reads.
_USUAL = ("32015L0849", "ukpga/1998/42")


@click.command()
@click.argument("identifiers", metavar="[ID]...", nargs=-1)
@click.option("--words", default="data protection", show_default=True, help="For the title search.")
def command(identifiers: tuple[str, ...], words: str) -> None:
    """Try both publishers from this machine, and explain any failure. Nothing is stored."""
    from regwatch.home import open_home

    open_home()  # for the rate limit, which a running server shares
    from regwatch.jobs.publishers import client_for, origin_of
    from regwatch.jobs.watch import identify
    from regwatch.law.identifiers import source_of
    from regwatch.sources.probe import probe

    failed = []
    for act in [identify(text) for text in identifiers or _USUAL]:
        source = source_of(act)
        say(f"{source.label}, at {origin_of(source)}")
        for step in probe(client_for(source), act, words):
            say(f"  {'FAILED' if step.advice else 'ok':6}  {step.name}: {step.outcome}")
            if step.advice:
                say(f"          {step.advice}")
                failed.append(f"{source.label} ({step.name})")
    if failed:
        raise click.ClickException(f"failed: {', '.join(failed)}")
