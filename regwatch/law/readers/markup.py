"""Parses untrusted markup within fixed limits."""

import re
from codecs import BOM_UTF8
from collections.abc import Sized
from datetime import date, datetime
from itertools import islice
from typing import Any

from lxml import etree

from regwatch.law.document import UnreadableDocument

Element = etree._Element

# Together these keep reading well within a worker's gigabyte.
MAX_BYTES = 50_000_000
MAX_ELEMENTS = 500_000
MAX_ATTRIBUTES = 1_000_000
MAX_PARAGRAPHS = 100_000
MAX_SENTENCES = 100_000
MAX_DEPTH = 100
# The HTML parser's time grows with the square of the attributes in a tag.
MAX_IN_TAG = 200

_SENTENCE_END = re.compile(r"[.?][’”'\")\]]*\s+[‘“'\"]?\s*[A-Z]")


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise UnreadableDocument(f"the file is larger than the limit of {MAX_BYTES // 10**6} MB")


def check_elements(data: bytes) -> None:
    """Refuses markup whose tree would fill the memory, before it is built."""
    if len(data) > 3 * MAX_ELEMENTS and data.count(b"<") - data.count(b"</") > MAX_ELEMENTS:
        raise UnreadableDocument(f"the file has more than the limit of {MAX_ELEMENTS:,} elements")
    if len(data) > 3 * MAX_ATTRIBUTES:
        _check_attributes(data.count(b"="))


def _check_attributes(count: int) -> None:
    if count > MAX_ATTRIBUTES:
        raise UnreadableDocument(f"the file has over the limit of {MAX_ATTRIBUTES:,} attributes")


class _AttributeCount:
    """A parser's target that builds nothing. In HTML an attribute needs no "=" to count it by."""

    count = 0

    def start(self, tag: str, attributes: Sized) -> None:
        if len(attributes) > MAX_IN_TAG:
            raise UnreadableDocument(f"a tag has over the limit of {MAX_IN_TAG} attributes")
        self.count += len(attributes)
        _check_attributes(self.count)

    def close(self) -> None:
        pass


def _refusal(fault: str, code: int, message: str) -> UnreadableDocument:
    if code == etree.ErrorTypes.ERR_RESOURCE_LIMIT:
        return UnreadableDocument(
            f"the markup is nested deeper than the limit of {MAX_DEPTH}, "
            "or has over the limit of 10 MB of text in one piece"
        )
    return UnreadableDocument(f"{fault}: {message.strip()}")


def check_paragraphs(count: int) -> None:
    if count > MAX_PARAGRAPHS:
        raise UnreadableDocument(f"the text has over the limit of {MAX_PARAGRAPHS:,} paragraphs")


def _check_tree(root: Element, data: bytes) -> None:
    if root.xpath(f"boolean({'/*' * (MAX_DEPTH + 1)})"):
        raise UnreadableDocument(f"the markup is nested deeper than the limit of {MAX_DEPTH}")
    if data.count(b".") + data.count(b"?") > MAX_SENTENCES:
        ends = _SENTENCE_END.finditer(etree.tostring(root, method="text", encoding="unicode"))
        if next(islice(ends, MAX_SENTENCES, None), None):
            raise UnreadableDocument(f"the text has over the limit of {MAX_SENTENCES:,} sentences")


def check_language(code: str) -> None:
    if code and code.upper() != "EN":
        raise UnreadableDocument(f"the text is not in English, but in {code[:10]}")


def parse_xml(data: bytes) -> Element:
    check_elements(data)
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, collect_ids=False)
    try:
        root = etree.fromstring(data.removeprefix(BOM_UTF8).lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise _refusal("the XML is cut off or damaged", error.code, error.msg) from error
    # An entity that is not expanded would drop its words in silence.
    if root.getroottree().docinfo.doctype and next(root.iter(etree.Entity), None) is not None:
        raise UnreadableDocument("the XML uses entities, which no publisher's file does")
    _check_tree(root, data)
    return root


def parse_html(data: bytes, accepted: bool) -> Element:
    """Parses leniently, as a browser's saved copy is not XML, but never lets text go missing."""
    check_elements(data)
    if b"</html" not in data.rstrip()[-2000:].lower():
        raise UnreadableDocument("the page is cut off: it does not end with </html>")
    try:
        data.decode()
    except UnicodeDecodeError as error:
        raise UnreadableDocument("the page is not in UTF-8: save it again as UTF-8") from error
    if not accepted:
        counter: Any = _AttributeCount()  # the stubs want every callback, and each would cost time
        etree.fromstring(data, etree.HTMLParser(encoding="utf-8", target=counter))
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, collect_ids=False)
    root = etree.fromstring(data.removeprefix(BOM_UTF8), parser)
    if fatal := parser.error_log.filter_from_fatals():
        raise _refusal("the page is damaged", fatal[0].type, fatal[0].message)
    if root is None:
        raise UnreadableDocument("the page is empty")
    _check_tree(root, data)
    return root


def local_name(element: Element) -> str:
    """The tag without its namespace; empty for a processing instruction."""
    tag = element.tag
    return tag[tag.find("}") + 1 :] if isinstance(tag, str) else ""


def parse_date(text: str | None, form: str = "%Y-%m-%d") -> date | None:
    try:
        return datetime.strptime((text or "").strip(), form).date()  # noqa: DTZ007
    except ValueError:
        return None
