"""A report as one HTML file that needs nothing else."""

from regwatch.analysis.exports.rendering import rendered
from regwatch.analysis.report import Report


def page(report: Report) -> bytes:
    return b"".join(rendered("report.html.jinja", report=report))
