import click


@click.command()
@click.argument("name")
@click.option("--reason", default="", help="Needed for a candidate that is flagged as worse.")
def command(name: str, reason: str) -> None:
    """Make a model the active one, and re-score stored reports. Nobody is alerted."""
    from regwatch.home import open_home

    open_home()
    from regwatch.jobs.rescore import finish, promote
    from regwatch.labels.models import TrainedModel

    model = TrainedModel.objects.filter(name=name).first()
    if model is None:
        raise click.ClickException(f"there is no model {name}; `regwatch models` lists them")
    click.echo(finish(promote(model, None, reason)))
