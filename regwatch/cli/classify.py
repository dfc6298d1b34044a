import json
from dataclasses import asdict
from pathlib import Path
from typing import BinaryIO

import click

from regwatch.cli._output import say


@click.command()
@click.argument("file", type=click.File("rb"), default="-")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
@click.option(
    "--model",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A model's folder, in place of the shipped one.",
)
def command(file: BinaryIO, as_json: bool, model: Path | None) -> None:
    """Label statements, one a line, from a UTF-8 file or standard input."""
    from classifier import load
    from regwatch.batches import batches

    try:
        lines = [line.decode("utf-8-sig").strip() for line in file.read().splitlines()]
    except UnicodeDecodeError as error:
        raise click.ClickException(f"{file.name} is not UTF-8 text; save it as UTF-8") from error
    classifier = load(model)
    for texts in batches(filter(None, lines)):
        for text, prediction in zip(texts, classifier.predict(texts), strict=True):
            if as_json:
                click.echo(json.dumps({"text": text, **asdict(prediction)}))
            else:
                chance = prediction.probabilities[prediction.label]
                doubt = "?" if prediction.uncertain else ""
                say(f"{prediction.label}\t{chance:.2f}{doubt}\t{text}")
