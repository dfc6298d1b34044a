"""Nests a run of EU paragraphs by their numbers.

Half of the EU formats are flat, so all are nested by this one set of rules. A version then has the
same statements and citations whichever format it came in.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from regwatch.law.document import Role
from regwatch.law.numerals import ROMAN
from regwatch.law.readers.blocks import Block, Text

DEEPEST = 16
LONGEST_HEADING = 250
ENDS_CLAUSE = (".", ":", ";", ",", " and", " or")

_NAME = r"-?(?:\d{1,3}-?[a-z]{0,3}|[a-z]{1,2}|[ivxl]{1,6}[a-z]?|[A-Z]|[IVX]{1,5}[a-z]?|[a-z]\d)"
_NUMBER = re.compile(
    rf"""(?P<quote>[‘“'"]\ ?)?(?:
        \(\ ?(?P<bracketed>{_NAME})\ ?\)\.?(?:\ |$|(?=[‘“A-Za-z]))
      | (?P<dotted>(?:\d{{1,3}}[a-z]?|[A-Z]|[IVX]{{1,4}})(?:\.\d{{1,3}}[a-z]?){{1,7}})
            (?:\.(?:\ |$)|\ (?=[A-Z‘“(])|$)
      | (?P<stopped>{_NAME})\ ?\.(?:\ |$|(?=[A-Z][a-z]|‘))
      | (?P<closed>{_NAME})\)(?:\ |$)
      | (?P<dash>(?:[—•]|–(?!\d))\ ?|-(?:\ |$))
    )""",
    re.VERBOSE,
)
_LABEL = re.compile(
    r"(?i:(part|title|chapter|section|sub-?section|appendix|article)) "
    r"(\d+(?:\.\d+)*[a-z]?|[IVXL]+[a-z]?|[A-Z]\d?)(?: ?[.:—–-](?: |$)|$| (?=[A-Z]))"
)
_ROMAN = re.compile(r"([IVXL]+)[A-H]?")
_NEGATIVE = re.compile(r"[–-] \d")
_DIGITS = re.compile(r"\d+")
_DASH = "dash"


class _Number(NamedTuple):
    printed: str
    label: str
    style: str  # shared by the numbers of one list
    place: int  # in its list; an inserted "3a" shares the place of "3"
    first: bool


@dataclass(slots=True)
class _Entry:
    """A number or a text, in the order read."""

    number: _Number | None
    text: Text
    continued: bool = False  # a later number belongs to the same list


def starts_with_number(words: str) -> bool:
    return bool(_NUMBER.match(words))


def is_heading(words: str) -> bool:
    """Whether a line could be a heading, by its looks alone."""
    return (
        len(words) < LONGEST_HEADING
        and not words.endswith(ENDS_CLAUSE)
        and not starts_with_number(words)
        and " shall " not in words
    )


def nest(texts: list[Text]) -> list[Block | Text]:
    entries = _entries(texts)
    _find_continued(entries)
    root = Block()
    levels: list[tuple[_Entry, _Number, Block]] = []
    figures: list[tuple[Block, Text]] = []
    previous = ""
    for entry in entries:
        text, number = entry.text, entry.number
        while levels and levels[-1][0].text.quoted and not text.quoted:
            levels.pop()
        introduced = previous.endswith(":")
        if number and not introduced and _repeats_paragraph(entry, levels):
            del levels[1:]
            continue
        if number:
            del levels[min(_depth_of(number, text, levels, introduced), DEEPEST) :]
        elif previous and not introduced and not (text.quoted and not _in_quote(levels)):
            _leave_finished_lists(levels, text)
        parent = levels[-1][2] if levels else root
        if number:
            block = Block(number.printed, number.label)
            parent.content.append(block)
            levels.append((entry, number, block))
            if text.words == number.label:
                figures.append((block, text))
            previous = ""
        else:
            parent.content.append(text)
            previous = text.words
    for block, text in figures:
        if not block.content:  # "0.75" with nothing under it is a value, and no point's number
            block.number, block.label, block.content = "", "", [text]
    return root.content


type Levels = list[tuple[_Entry, _Number, Block]]


def _repeats_paragraph(entry: _Entry, levels: Levels) -> bool:
    """One converter prints a paragraph's number again before each of its subparagraphs."""
    if not levels or not entry.number or entry.text.quoted != levels[0][0].text.quoted:
        return False
    if Role.HEADING in (entry.text.role, levels[0][0].text.role):
        return False
    return entry.number.style == "stopped 1" and entry.number.printed == levels[0][1].printed


def _in_quote(levels: Levels) -> bool:
    return bool(levels) and levels[-1][0].text.quoted


def _depth_of(number: _Number, text: Text, levels: Levels, introduced: bool) -> int:
    """How many of the open levels stand above this number."""
    if number.first and introduced and not number.style.isupper():
        return len(levels)
    same = [
        depth
        for depth, (entry, other, _) in enumerate(levels)
        if other.style == number.style and entry.text.quoted == text.quoted
    ]
    for widest_gap in (1, 1000):
        for depth in reversed(same):
            if 0 <= number.place - levels[depth][1].place <= widest_gap:
                return depth
    if same:
        return same[-1]
    depth = len(levels)
    if text.quoted:
        return depth
    if number.style.isupper():  # "Part B" stands above any plain number
        return sum(other.style.isupper() for _, other, _ in levels)
    while depth and not introduced and _is_finished_item(levels[depth - 1][0], number):
        depth -= 1
    return depth


def _is_finished_item(entry: _Entry, next_number: _Number) -> bool:
    assert entry.number
    return (
        not entry.continued
        and entry.number.style.startswith(("bracketed a", "bracketed i", _DASH))
        and next_number.style.startswith(("stopped 1", "dotted"))
    )


def _leave_finished_lists(levels: Levels, text: Text) -> None:
    """An unnumbered text after a list's last item belongs to what holds the list."""
    while levels:
        entry, number, block = levels[-1]
        if entry.text.quoted != text.quoted or number.style.isupper():
            return
        if entry.continued and not (text.role is Role.HEADING and number.style == _DASH):
            return
        opening = block.content[0] if block.content else None
        if isinstance(opening, Text) and opening.role is Role.HEADING:
            return
        if number.style.startswith(("stopped", "dotted")) and text.role is not Role.HEADING:
            return  # a paragraph, whose subparagraphs have no numbers
        levels.pop()
        if text.words[0].islower():
            return  # closing words, which close the innermost list only


def _find_continued(entries: list[_Entry]) -> None:
    following: dict[tuple[str, bool], _Number] = {}
    for entry in reversed(entries):
        number, quoted = entry.number, entry.text.quoted
        if number.style != _DASH if number else entry.text.words.endswith(":"):
            following.pop((_DASH, quoted), None)
        if number:
            after = following.get((number.style, quoted))
            entry.continued = bool(
                after
                and (number.style == _DASH or (not after.first and after.place >= number.place))
            )
            following[number.style, quoted] = number


def _entries(texts: list[Text]) -> list[_Entry]:
    entries: list[_Entry] = []
    for text in texts:
        words = text.words
        if text.role is Role.HEADING and (label := _LABEL.match(words)):
            name = f"{label[1].capitalize()} {label[2]}"
            entries.append(_Entry(_Number("", name, label[1].upper(), 0, False), text))
        elif text.role is not Role.ROW:
            for _ in range(3):  # "1. (a) ..." opens two levels at once
                found = _NUMBER.match(words)
                if not found or (words is not text.words and _is_value(found, entries[-1])):
                    break
                number = _number(found.lastgroup or "", found[0], found[found.lastindex or 0])
                entries.append(_Entry(number, text))
                words = words[found.end() :]
        if words:
            entries.append(_Entry(None, text if words is text.words else text.with_words(words)))
    _tell_letters_from_numerals(entries)
    return entries


def _is_value(found: re.Match[str], before: _Entry) -> bool:
    """Whether what looks like a line's second number is its text: "(b) 30." or "(c) 2.5 EUR"."""
    assert before.number
    if found.lastgroup == _DASH:
        return bool(_NEGATIVE.match(found.string))
    if found["quote"] or (found.lastgroup == "bracketed" and not found[0].endswith(".")):
        return False
    decimal = found[0].strip() == found["dotted"] and not before.number.style.startswith("dotted")
    return found.end() == len(found.string) or decimal


@lru_cache(maxsize=4096)
def _number(shape: str, printed: str, name: str) -> _Number:
    printed = printed.strip()
    if shape == _DASH:
        return _Number(printed, "", _DASH, 1, True)
    if shape == "dotted":
        place = int(_DIGITS.findall(name)[-1])
        return _Number(printed, name, f"dotted {name.count('.')}", place, False)
    bare = name.lstrip("-")
    if digits := _DIGITS.match(bare):
        return _Number(printed, name, f"{shape} 1", int(digits[0]), name == "1")
    case = " capital" if bare[0].isupper() else ""
    roman = _ROMAN.fullmatch(bare.upper())
    if roman and roman[1] in ROMAN:
        place = ROMAN.index(roman[1])
        return _Number(printed, name, f"{shape} i{case}", place, name in ("i", "I"))
    return _letter(printed, name, f"{shape} a{case}")


def _letter(printed: str, name: str, style: str) -> _Number:
    return _Number(printed, name, style, ord(name.lstrip("-")[0].lower()) - 96, name in ("a", "A"))


def _tell_letters_from_numerals(entries: list[_Entry]) -> None:
    """Turns (i), (v), (x) and (l) into letters where they carry on a lettered list."""
    numbered = [(at, entry.number) for at, entry in enumerate(entries) if entry.number]
    latest: dict[str, int] = {}
    for index, (at, number) in enumerate(numbered):
        if " i" in number.style and number.label.lower().lstrip("-")[1:2] not in ("i", "v", "x"):
            letter = _letter(number.printed, number.label, number.style.replace(" i", " a"))
            after = numbered[index + 1][1] if index + 1 < len(numbered) else None
            if number.first:
                numeral = bool(after and after.style == number.style and after.place == 2)
                numeral = numeral or (at > 0 and entries[at - 1].text.words.endswith(":"))
            else:
                numeral = 0 <= number.place - latest.get(number.style, -9) <= 1
            if not numeral and 0 <= letter.place - latest.get(letter.style, -9) <= 5:
                number = entries[at].number = letter
        if " a" in number.style:
            latest.pop(number.style.replace(" a", " i"), None)
        latest[number.style] = number.place
