import click

from regwatch.cli._output import say


@click.command()
@click.option(
    "--sweep",
    is_flag=True,
    help="List every act and read its current text again, whatever the feeds say.",
)
def command(sweep: bool) -> None:
    """Check the watched acts now. Returns when reports and emails are done."""
    from regwatch.home import open_home

    open_home()
    from django.template.defaultfilters import pluralize

    from regwatch.jobs.round import run_round

    done = run_round(sweep=sweep)
    for event in done.events:
        facts = (event.act and event.act.identifier, event.version, event.instrument)
        about = " ".join(str(fact) for fact in facts if fact) or event.title
        say(f"{event.get_kind_display()}: {about}")
    say(
        f"Checked {done.acts} act{pluralize(done.acts)}, "
        f"and stored {done.new_texts} new version{pluralize(done.new_texts)}."
    )
    if done.problems:
        raise click.ClickException(" ".join(done.problems))
