"""A report as a Word table with tracked changes. Rejecting all gives the old text."""

import io
from collections.abc import Iterator
from itertools import count

import docx
from docx.document import Document
from docx.enum.section import WD_ORIENT
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.table import Table, _Cell, _Row
from docx.text.paragraph import Paragraph
from lxml.etree import _Element
from rapidfuzz.distance import Indel

from regwatch.analysis import wording
from regwatch.analysis.report import Report, ReportedChange, ReportedProvision
from regwatch.analysis.wording import printable
from regwatch.law.changes import Edit, Span

COLUMNS = {"Where": Mm(62), "Text": Mm(135), "Effect": Mm(64)}
NOTE = "Note"


def word(report: Report) -> bytes:
    document = _blank()
    document.core_properties.title = printable(report.title)[:255]
    document.add_heading(printable(report.title or report.act or "Comparison"), 1)
    for line in (wording.versions(report), wording.headline(report)):
        document.add_paragraph(printable(line))
    document.add_paragraph(printable(wording.small_print(report)), NOTE)
    if report.provisions:
        table = _table(document)
        revisions = count(1)
        for provision in report.provisions:
            _provision_row(table, provision)
            for previous, change in zip(
                (None, *provision.changes), provision.changes, strict=False
            ):
                where, text, effect = _new_row(table).cells
                _describe(where, effect, change, wording.lead_in(change, previous))
                _track(text.paragraphs[0], change, report, revisions)
    data = io.BytesIO()
    document.save(data)
    return data.getvalue()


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


def _table(document: Document) -> Table:
    table: Table = document.add_table(1, len(COLUMNS), "Table Grid")
    table.autofit = False
    for column, cell, (title, width) in zip(
        table.columns, table.rows[0].cells, COLUMNS.items(), strict=True
    ):
        column.width = cell.width = width
        cell.paragraphs[0].add_run(title).bold = True
    properties: _Element = table.rows[0]._tr.get_or_add_trPr()
    properties.append(OxmlElement("w:tblHeader"))
    return table


def _new_row(table: Table) -> _Row:
    row: _Row = table.add_row()  # type: ignore[no-untyped-call]
    return row


def _provision_row(table: Table, provision: ReportedProvision) -> None:
    # Cell.merge searches the whole table, which makes a long report quadratic.
    row = _new_row(table)._tr
    first = row.tc_lst[0]
    del row[1:]
    first.grid_span, first.width = len(COLUMNS), Mm(sum(width.mm for width in COLUMNS.values()))
    shade = {qn("w:val"): "clear", qn("w:fill"): "E8ECF1"}
    properties: _Element = first.get_or_add_tcPr()
    properties.append(OxmlElement("w:shd", shade))
    paragraph = _Cell(first, table).paragraphs[0]
    paragraph.paragraph_format.keep_with_next = True
    paragraph.add_run(printable(wording.provision_title(provision))).bold = True


def _describe(where: _Cell, effect: _Cell, change: ReportedChange, lead_in: str) -> None:
    where.paragraphs[0].add_run(printable(wording.place(change)))
    effect.paragraphs[0].add_run(wording.effect(change)).bold = True
    if lead_in:
        _note(where, " … ".join(filter(None, (lead_in, wording.statement_of(change).closing))))
    for line in wording.notes(change):
        _note(effect, line)


def _track(
    paragraph: Paragraph, change: ReportedChange, report: Report, revisions: Iterator[int]
) -> None:
    author = ", ".join(dict.fromkeys(mark.instrument for mark in change.amendments))
    revision = {qn("w:author"): printable(author) or "regwatch"}
    if report.applies_from:
        revision[qn("w:date")] = f"{report.applies_from}T00:00:00Z"
    for span in change.redline:
        for edit, words in _tracked(span):
            attributes = {qn("w:id"): str(next(revisions)), **revision}
            _run(paragraph, edit, words, attributes)


def _note(cell: _Cell, text: str) -> None:
    paragraph = cell.add_paragraph(printable(text))
    paragraph._p.style = NOTE  # by its id: looking a style up by name is slow


def _tracked(span: Span) -> list[tuple[Edit, str]]:
    """Typography is no change in the law, but Word can rebuild both texts only if it is tracked."""
    if span.edit is not Edit.KEEP:
        return [(span.edit, span.new or span.old)]
    runs = []
    for step in Indel.opcodes(span.old, span.new):
        words = span.new[step.dest_start : step.dest_end] or span.old[step.src_start : step.src_end]
        runs.append((Edit.KEEP if step.tag == "equal" else Edit(step.tag), words))
    return runs


def _run(paragraph: Paragraph, edit: Edit, words: str, attributes: dict[str, str]) -> None:
    run: _Element = paragraph.add_run()._r
    text = OxmlElement("w:delText" if edit is Edit.DELETE else "w:t", {qn("xml:space"): "preserve"})
    text.text = printable(words)
    run.append(text)
    if edit is not Edit.KEEP:
        tracked = OxmlElement("w:del" if edit is Edit.DELETE else "w:ins", attributes)
        run.addprevious(tracked)
        tracked.append(run)
