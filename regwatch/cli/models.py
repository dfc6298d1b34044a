import json

import click


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print a JSON array.")
def command(as_json: bool) -> None:
    """List the models: the shipped one, candidates, and those that were once active."""
    from regwatch.home import open_home

    open_home()
    from regwatch.labels.models import TrainedModel
    from regwatch.training.switching import note_shipped

    note_shipped()
    rows = []
    for model in TrainedModel.objects.select_related("run__parent").order_by("pk"):
        run = getattr(model, "run", None)
        rows.append(
            {
                "name": model.name,
                "active": model.active,
                "shipped": model.shipped,
                "created": model.created.isoformat(timespec="seconds"),
                "parent": run and run.parent.name,
                "verdict": run and run.verdict,
                "grounds": run.findings["grounds"] if run else [],
            }
        )
    if as_json:
        click.echo(json.dumps(rows, indent=2))
        return
    for row in rows:
        kind = "shipped" if row["shipped"] else row["verdict"]
        click.echo(f"{'*' if row['active'] else ' '} {row['name']}\t{row['created']}\t{kind}")
