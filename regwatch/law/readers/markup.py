"""Parses untrusted markup within fixed limits."""

from datetime import date, datetime

from lxml import etree

from regwatch.law.document import UnreadableDocument

Element = etree._Element  # noqa: SLF001

MAX_BYTES = 100_000_000
MAX_ELEMENTS = 2_000_000
MAX_DEPTH = 100


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise UnreadableDocument(f"the file is larger than the limit of {MAX_BYTES // 10**6} MB")


def check_elements(data: bytes) -> None:
    """Refuses markup whose tree would fill the memory, before it is built."""
    if len(data) > 3 * MAX_ELEMENTS and data.count(b"<") - data.count(b"</") > MAX_ELEMENTS:
        raise UnreadableDocument(f"the file has more than the limit of {MAX_ELEMENTS:,} elements")


def parse_xml(data: bytes) -> Element:
    check_elements(data)
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, collect_ids=False)
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise UnreadableDocument(f"the XML is cut off or damaged: {error.msg}") from error
    # An entity that is not expanded would drop its words in silence.
    if root.getroottree().docinfo.doctype and next(root.iter(etree.Entity), None) is not None:
        raise UnreadableDocument("the XML uses entities, which no publisher's file does")
    return root


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def parse_date(text: str | None, form: str = "%Y-%m-%d") -> date | None:
    try:
        return datetime.strptime((text or "").strip(), form).date()  # noqa: DTZ007
    except ValueError:
        return None
