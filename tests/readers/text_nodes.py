"""Says of each text node in a file why it is skipped, or that it must be in the document.

It walks the markup by its own rules, sharing only the readers' tables of skipped elements.
"""

import re

from lxml import etree

from regwatch.law.readers import clml_text, formex_lines, html_lines
from regwatch.law.readers.archive import unzip

PLACED = ""
SIGNED = re.compile(r"\s*Done\s+at\s")
CITES = re.compile(r"OJ|Official\s+Journal|ELI:|Editorial\s+note|EEA\s+relevance")
# One converter repeats a paragraph's number, and a heading's number goes to an id.
NUMBER = re.compile(r"^\s*\d+[a-z]?\.(?!\d)")
NUMBER_ONLY = re.compile(r"\s*(Section\s+\d+|Article\s+\d+[a-z]?(\s+\((ex Article )?\d+\))?)\s*")


def letters(text):
    return re.sub(r"[\W_]+", "", text).upper()


def lost(document, nodes):
    """The nodes that should be in the document and are not."""
    placed = letters(
        " ".join(f"{p.citation} {p.text}" for p in document.provisions) + document.title
    )
    missing, at = [], 0
    for text, reason in nodes:
        if (
            reason == PLACED
            and not NUMBER_ONLY.fullmatch(text)
            and (wanted := letters(NUMBER.sub("", text)))
        ):
            found = placed.find(wanted, at, at + len(wanted) + 5000)
            if found < 0:
                found = placed.find(wanted)
            # A heading's number goes to the citation, and its other words to the text.
            if found < 0 and not all(letters(word) in placed for word in _heading_words(text)):
                missing.append(text.strip())
            at = max(found, 0)
    return missing


def _heading_words(text):
    heading = re.match(
        r"(?i)\s*((?:part|title|chapter|(?:sub-?\s?)?section|annex)\s+\S+)(.*)", text, re.S
    )
    return heading.groups() if heading else [text]


def _walk(element, reason, reason_for):
    reason = reason or reason_for(element)
    if isinstance(element.tag, str) and element.text:
        yield element.text, reason
    for child in element:
        yield from _walk(child, reason, reason_for)
        if child.tail:
            yield child.tail, reason


def _name(element):
    return etree.QName(element).localname if isinstance(element.tag, str) else ""


def _text(element):
    return "".join(element.itertext())


def formex_nodes(data):
    for file in unzip(data):
        root = etree.fromstring(file)
        deleting = set()

        def reason_for(element):
            tag = element.tag
            if tag in ("DOC", "PUBLICATION"):
                return "a list of files"
            if tag == "NOTE" and CITES.search(_text(element)):
                return "a footnote that says where an act was published"
            if tag == "P" and SIGNED.match(_text(element)):
                return "signatures"
            return formex_lines.SKIPPED.get(tag, PLACED)

        def walk(element, reason, deleting=deleting):
            if element.tag is etree.PI:
                if element.get("ACTION") == "DELETED":
                    deleting.add(element.get("ID"))
                deleting.discard(element.get("IDREF"))
                return
            reason = reason or reason_for(element)
            yield element.text or "", "deleted" if deleting else reason
            for child in element:
                yield from walk(child, reason)
                yield child.tail or "", "deleted" if deleting else reason

        yield from walk(root, PLACED)


def clml_nodes(data):
    def reason_for(element):
        name = _name(element)
        parent = "" if element.getparent() is None else _name(element.getparent())
        if name == "Repeal" and not element.get("RetainText"):
            return "repealed"
        if element.get("Status") == "Repealed":
            return "repealed"
        if name == "Title" and parent == "Schedules":
            return "the word SCHEDULES"
        if name == "Title" and parent == "P1group" and not _live(element.getparent()):
            return "the heading of a repealed provision"
        if name == "Number" and parent.startswith(("Part", "Chap", "Sched", "App", "EU", "Group")):
            return "a division's number, which is in its id"
        if name == "Pnumber" and not _live(element.getparent()):
            return "the number of a repealed provision"
        if name == "Footnote" and parent == "td":
            return PLACED
        return clml_text.SKIPPED.get(name, PLACED)

    return _walk(etree.fromstring(data), PLACED, reason_for)


def _live(element):
    return any(letters(_text(text)) for text in element.iter("{*}Text", "{*}td"))


def html_nodes(data):
    def reason_for(element):
        if element.tag in ("head", "script"):
            return "not shown"
        style = (element.get("class") or "").removeprefix("oj-")
        if element.tag == "a" and re.match(r"\s*[▼►]", _text(element)):
            return "an amendment marker"
        if element.tag == "a" and re.search(r"#(E\d|src|nt[rc])", element.get("href", "")):
            return "a note's number"
        noted = style in ("note", "footnote") or element.xpath(
            "self::p/a[starts-with(@href, '#src')]"
        )
        if noted and not re.search(r"\sshall\s", _text(element)):
            return "a footnote, which is kept only if the articles or annexes call it"
        if element.tag == "a" and element.xpath("preceding-sibling::*[1][starts-with(@id, 'ntr')]"):
            return "where an act was published"
        if element.tag == "p" and _text(element).strip().startswith("Editorial note"):
            return "an editorial note"
        if element.tag == "p" and re.match(r"\s*(ELI:|ISSN|\(\s*\d+\s*\)\s*OJ)", _text(element)):
            return "where an act was published"
        return html_lines.SKIPPED.get(style, PLACED)

    stage = "the cover, citations and recitals"
    page = etree.fromstring(data, etree.HTMLParser(encoding="utf-8"))
    for text, reason in _walk(page, PLACED, reason_for):
        if not reason and re.match(r"\s*(Article\s+1\s*$|ANNEX)", text):
            stage = PLACED
        elif SIGNED.match(text):
            stage = "signatures, and the footnotes under them"
        yield text, reason or stage


FORMATS = {
    "Formex": ("eu/acts/*/*.fmx4*", formex_nodes),
    "HTML": ("eu/acts/*/*html", html_nodes),
    "CLML": ("uk/**/*.xml", clml_nodes),
}
