import click


@click.command()
def command() -> None:
    """Go back to the model that the active one replaced. Nobody is alerted."""
    from regwatch.home import open_home

    open_home()
    from regwatch.jobs.rescore import finish, roll_back
    from regwatch.training.switching import rollback_target

    model = rollback_target()
    if model is None:
        raise click.ClickException("the active model replaced none, so there is none to go back to")
    click.echo(finish(roll_back(model, None)))
