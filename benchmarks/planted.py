"""Edits planted in the files of real acts, and whether a comparison finds them."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from regwatch.law import compare, read
from regwatch.law.changes import Kind

# What is looked for, and what it becomes. Each takes some words around it, to be found only once.
EDITS = {
    "a 'not' added": (r"\b(shall|must) (?!not)", r"\1 not "),
    "a 'not' removed": (r" not ", " "),
    "'or' to 'and'": (r"(?<=[a-z]) or ", " and "),
    "'; or' to '; and'": (r"; or$", "; and"),
    "'may' to 'must'": (r" may ", " must "),
    "28 to 2.8": (r"(?<= )([1-9])(\d)(?= [a-zA-Z%])", r"\1.\2"),
}
AROUND = 25


def text_of(file: Path) -> bytes:
    """The file, or the main one of a folder of Formex."""
    if file.is_dir():
        file = max(file.glob("*.xml"), key=lambda member: member.stat().st_size)
    return file.read_bytes()


def edits(data: bytes, chance: random.Random) -> Iterator[tuple[str, bool]]:
    """Plants each edit in a provision of its own. Gives its name, and whether it was found."""
    old = read(data)
    statements = [(p.id, part) for p in old.provisions for part in p.parts]
    chance.shuffle(statements)
    planted = {}
    for name, (pattern, replacement) in EDITS.items():
        for provision, statement in statements:
            words = statement.printed
            if provision not in planted and (match := re.search(pattern, words)):
                before = words[max(0, match.start() - AROUND) : match.start()]
                after = words[match.end() : match.end() + AROUND]
                was, now = (
                    f"{before}{middle}{after}".encode()
                    for middle in (match[0], match.expand(replacement))
                )
                # Where markup breaks up the statement, the one match may be its twin in a recital.
                if data.count(was) == 1 and data.find(was) > data.find(b"</PREAMBLE>"):
                    data = data.replace(was, now)
                    planted[provision] = name, now.decode()
                    break
    found = [
        change.new.printed
        for provision in compare(old, read(data)).provisions
        for change in provision.changes
        if change.kind is Kind.MODIFIED and not change.minor
    ]
    for name, words in planted.values():
        yield name, any(words in printed for printed in found)


def renumbering(data: bytes) -> Counter[Kind]:
    """Adds one to the number of every article, section and paragraph. Counts the changes."""
    root = etree.fromstring(data)
    for element in root.iter("TI.ART", "NO.PARAG", "{*}P1", "{*}P2"):
        if next(element.iterancestors("QUOT.S", "{*}BlockAmendment"), None) is not None:
            continue
        if identifier := element.get("id"):
            element.set("id", re.sub(r"(?<=[nhe]-)\d+", _next, identifier, count=1))
        number = element.find("{*}Pnumber") if element.tag[0] == "{" else element
        if number is not None and number.text:
            number.text = re.sub(r"\d+", _next, number.text, count=1)
    comparison = compare(read(data), read(etree.tostring(root)))
    return Counter(change.kind for p in comparison.provisions for change in p.changes)


def _next(number: re.Match[str]) -> str:
    return str(int(number[0]) + 1)
