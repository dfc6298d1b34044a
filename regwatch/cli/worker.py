import click


@click.command()
@click.option(
    "--queue",
    "queues",
    type=click.Choice(["default", "training"]),
    multiple=True,
    default=["default", "training"],
    help="Take work from this queue only.",
)
def command(queues: tuple[str, ...]) -> None:
    """Run a Celery worker alone. It needs REDIS_URL."""
    from regwatch.processes import worker

    worker(queues)
