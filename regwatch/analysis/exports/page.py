"""A report as one HTML file that needs nothing else."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from regwatch.analysis import reading, wording
from regwatch.analysis.report import Report
from regwatch.paths import TEMPLATES


def page(report: Report) -> bytes:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES / "export"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    template = environment.get_template("report.html.jinja")
    return wording.printable(
        template.render(report=report, reading=reading, wording=wording)
    ).encode()
