import click


@click.command()
def command() -> None:
    """Run Celery's scheduler alone. It needs REDIS_URL."""
    from regwatch.processes import beat

    beat()
