"""Reading the service's feeds and metadata."""

from lxml import etree

from regwatch.law.identifiers import InvalidIdentifier, parse
from regwatch.sources.errors import BadAnswer
from regwatch.sources.http import Answer

NAMES = {
    "atom": "http://www.w3.org/2005/Atom",
    "dc": "http://purl.org/dc/elements/1.1/",
    "dct": "http://purl.org/dc/terms/",
    "leg": "http://www.legislation.gov.uk/namespaces/legislation",
    "pbl": "http://www.legislation.gov.uk/namespaces/publication-log",
    "ukm": "http://www.legislation.gov.uk/namespaces/metadata",
}
Element = etree._Element


def root(answer: Answer, name: str = "") -> Element:
    parser = etree.XMLParser(resolve_entities=False, huge_tree=True)
    try:
        element = etree.fromstring(answer.body, parser)
    except etree.XMLSyntaxError as error:
        raise BadAnswer("legislation.gov.uk sent something other than whole XML.") from error
    if name and etree.QName(element).localname != name:
        raise BadAnswer("legislation.gov.uk sent another kind of page than was asked for.")
    return element


def text(element: Element, path: str) -> str:
    found = element.find(path, NAMES)
    return "" if found is None else " ".join("".join(found.itertext()).split())


def attribute(element: Element, path: str, name: str) -> str:
    found = element.find(path, NAMES)
    return "" if found is None else found.get(name, "")


def item(uri: str | None) -> str:
    """The act that a URI in a response names; empty for drafts and other papers."""
    try:
        return parse(uri or "")
    except InvalidIdentifier:
        return ""
