"""A report as a Word table with tracked changes. Rejecting all gives the old text."""

import io
from collections.abc import Iterable, Iterator
from itertools import chain, count
from zipfile import ZIP_DEFLATED, ZipFile

import docx
from docx.document import Document
from docx.enum.section import WD_ORIENT
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import OxmlElement
from docx.shared import Mm, Pt, RGBColor
from docx.table import Table
from lxml.etree import _Element
from rapidfuzz.distance import Indel

from regwatch.analysis import wording
from regwatch.analysis.exports.rendering import rendered
from regwatch.analysis.report import Report, ReportedChange
from regwatch.analysis.wording import printable
from regwatch.law.changes import Edit, Span

COLUMNS = {"Where": Mm(62), "Text": Mm(135), "Effect": Mm(64)}
NOTE = "Note"
TAGS = {Edit.KEEP: "", Edit.DELETE: "del", Edit.INSERT: "ins"}


def word(report: Report) -> bytes:
    document = _blank()
    document.core_properties.title = printable(report.title)[:255]
    document.add_heading(printable(report.title or report.act or "Comparison"), 1)
    for line in (wording.versions(report), wording.headline(report)):
        document.add_paragraph(printable(line))
    document.add_paragraph(printable(wording.small_print(report)), NOTE)
    if report.provisions:
        _add_table(document)
    shell = io.BytesIO()
    document.save(shell)
    return _with_rows(shell, _rows(report)) if report.provisions else shell.getvalue()


def _blank() -> Document:
    document = docx.Document()
    document.core_properties.author = "regwatch"
    document.core_properties.comments = ""
    page = document.sections[0]
    page.orientation, page.page_width, page.page_height = WD_ORIENT.LANDSCAPE, Mm(297), Mm(210)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(18)
    normal = document.styles["Normal"]
    normal.font.name, normal.font.size = "Calibri", Pt(10)
    document.styles["Heading 1"].font.size = Pt(12)
    note = document.styles.add_style(NOTE, WD_STYLE_TYPE.PARAGRAPH)
    note.base_style = normal
    note.font.size, note.font.color.rgb = Pt(8.5), RGBColor(0x55, 0x5B, 0x66)
    note.paragraph_format.space_after = Pt(3)
    return document


def _add_table(document: Document) -> None:
    table: Table = document.add_table(1, len(COLUMNS), "Table Grid")
    table.autofit = False
    for column, cell, (title, width) in zip(
        table.columns, table.rows[0].cells, COLUMNS.items(), strict=True
    ):
        column.width = cell.width = width
        cell.paragraphs[0].add_run(title).bold = True
    properties: _Element = table.rows[0]._tr.get_or_add_trPr()
    properties.append(OxmlElement("w:tblHeader"))


def _with_rows(shell: io.BytesIO, rows: Iterable[bytes]) -> bytes:
    """Written straight into the zip: python-docx takes ten times as long, and holds them all."""
    data = io.BytesIO()
    with ZipFile(shell) as source, ZipFile(data, "w", ZIP_DEFLATED) as target:
        for name in source.namelist():
            pieces: Iterable[bytes] = [content := source.read(name)]
            if name == "word/document.xml":
                end = content.index(b"</w:tbl>")
                pieces = chain([content[:end]], rows, [content[end:]])
            with target.open(name, "w") as member:
                member.writelines(pieces)
    return data.getvalue()


def _rows(report: Report) -> Iterator[bytes]:
    revisions = count(1)

    def runs(change: ReportedChange) -> Iterator[tuple[str, str, int]]:
        for span in change.redline:
            for edit, words in _tracked(span):
                yield TAGS[edit], words, next(revisions)

    widths = [width.twips for width in COLUMNS.values()]
    return rendered("rows.xml.jinja", report=report, runs=runs, widths=widths, note_style=NOTE)


def _tracked(span: Span) -> list[tuple[Edit, str]]:
    """Typography is no change in the law, but Word can rebuild both texts only if it is tracked."""
    if span.edit is not Edit.KEEP:
        return [(span.edit, span.new or span.old)]
    runs = []
    for step in Indel.opcodes(span.old, span.new):
        words = span.new[step.dest_start : step.dest_end] or span.old[step.src_start : step.src_end]
        runs.append((Edit.KEEP if step.tag == "equal" else Edit(step.tag), words))
    return runs
