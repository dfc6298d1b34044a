import threading
from typing import Any, BinaryIO

import click

from regwatch.cli._output import say
from regwatch.training.options import ARCHITECTURE_NAMES, LOSSES, Options


@click.command()
@click.option(
    "--full",
    "architecture",
    type=click.Choice(list(ARCHITECTURE_NAMES)),
    help="Train this from scratch, on the rebuilt data set and --labels.",
)
@click.option("--labels", type=click.File("rb"), help="Labelled statements: CSV or JSON Lines.")
@click.option("--skip-bad-rows", is_flag=True, help="Go on without the file's bad rows.")
@click.option("--loss", type=click.Choice(LOSSES), help="For a full run.")
@click.option("--epochs", type=click.IntRange(1, 100), help="For a full run.")
@click.option("--encoder", help="For a transformer: a Hugging Face name or a folder.")
@click.option(
    "--fresh-vectors", is_flag=True, help="For a full run: train legal vectors on the stored acts."
)
def command(labels: BinaryIO | None, skip_bad_rows: bool, **chosen: Any) -> None:
    """Train a candidate on the team's corrections. The active model is left alone."""
    from classifier.files import MAX_BYTES, read_labelled
    from regwatch.home import open_home

    options = Options(**{name: value for name, value in chosen.items() if value})
    if not options.architecture and options != Options():
        raise click.UsageError("--loss, --epochs, --encoder and --fresh-vectors need --full.")
    file = read_labelled(labels.read(MAX_BYTES + 1)) if labels else None
    for error in file.errors if file else ():
        say(str(error))
    if file and file.errors and not (skip_bad_rows and file.rows):
        raise click.ClickException(
            f"The file has bad rows ({len(file.errors)}). Mend them, or give --skip-bad-rows. "
            f"{file.errors[0]}"
        )
    open_home()
    from regwatch.jobs import retrain as job
    from regwatch.jobs.rescore import catch_up
    from regwatch.jobs.runner import drain
    from regwatch.training.models import Run

    for earlier in Run.objects.open():
        click.echo(f"Waiting for run {earlier.pk}.")
    drain(job.retrain)
    catch_up()
    run = job.start(options, "from the command line", rows=file.rows if file else ())
    ended = threading.Event()
    follower = threading.Thread(target=_follow, args=[run.pk, ended], daemon=True)
    follower.start()
    try:
        drain(job.retrain)
    except KeyboardInterrupt:
        job.cancel(run, None)
        raise
    finally:
        ended.set()
        follower.join()
    run.refresh_from_db()
    if run.state != Run.State.DONE:
        raise click.ClickException(run.problem or "The run has not finished.")
    if run.worse:
        click.echo("It is flagged as worse than the active model.")


def _follow(run_id: int, ended: threading.Event) -> None:
    """From the database, since a running worker may be the one that takes the job."""
    from django.db import connection

    from regwatch.training.models import Run

    shown, last = 0, False
    while not last:
        last = ended.wait(0.5)
        log = Run.objects.values_list("log", flat=True).get(pk=run_id)
        for line in log[shown:].splitlines():
            say(line)
        shown = len(log)
    connection.close()
