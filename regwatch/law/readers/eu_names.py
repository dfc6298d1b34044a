"""Recognises the headings of EU acts, and works out ids and CELEX numbers from them."""

import re
from datetime import date

_WORDS = "ONE|TWO|THREE|FOUR|FIVE|SIX|SEVEN|EIGHT|NINE|TEN"
_ARABIC = r"\d{1,6}"
_ROMAN = "[IVXL]{1,9}"
_INSERTED = r"(?: ?-? ?(?:bis|ter|quater|[a-z]{1,3}\d?)(?![a-z]))?"
_THEN = r"(?![\w’'])[ .:—–-]*"
ARTICLE = re.compile(
    rf"(?i:(sole article)|article ?({_ARABIC}{_INSERTED}(?:\.{_ARABIC}){{0,6}}|{_ROMAN}))\.?"
)
DIVISION = re.compile(
    r"(?i:(part|title|chapter|section|sub-? ?section|book)) "
    rf"({_ARABIC} ?[a-zA-Z]?|{_ROMAN}(?: ?-?[a-zA-Z]{{1,2}})?|[A-Z]|(?i:{_WORDS})){_THEN}"
)
ANNEX = re.compile(
    rf"(?i:annex)(?: ((?:{_ROMAN}|{_ARABIC}|[A-Z])"
    rf"(?:[ .-]?(?:[a-z]{{1,2}}|[A-Z]|{_ARABIC}|\([a-zA-Z]\)))?(?:[.-]{_ARABIC})?))?{_THEN}"
)
SIGNED = re.compile(r"Done at [A-Z][^,]{2,30},? .{0,12}\d")
_KIND = re.compile(r"\b(regulation|directive|decision|recommendation|guideline)\b", re.IGNORECASE)
_LETTERS = {
    "regulation": "R",
    "directive": "L",
    "decision": "D",
    "recommendation": "H",
    "guideline": "O",
}
_ACT_NUMBER = re.compile(r"(?i:(No)\.? ?)?(\d{1,4}) ?/ ?(\d{1,4})")
# Until 2015 a decision's number stood under its title.
_CLOSING_NUMBER = re.compile(r"\((\d{4}|\d\d)/(\d{1,4})/[A-Za-z, ]+\)$")
_TREATY = re.compile(r"\b(?:EU|EC|EEC|CFSP|JHA|ECSC|(?i:Euratom))\b")
_ADOPTED = re.compile(r"\bof \d{1,2}\.? \w+ (\d{4})", re.IGNORECASE)


def slug(words: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", words[:80].lower())[:8])


def full_year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) == 4 else year + (1900 if year > 50 else 2000)


def full_celex(celex: str) -> str:
    """Marks made before 2010 give the year in two digits: 308L0025 is 32008L0025."""
    if short := re.fullmatch(r"(\d)(\d\d)([A-Z].*)", celex):
        return f"{short[1]}{full_year(short[2])}{short[3]}"
    return celex


def celex_from_title(title: str) -> str:
    """The CELEX number of the act that a title names first, or nothing."""
    kind, number = _KIND.search(title), _ACT_NUMBER.search(title)
    if not kind or not number:
        return ""
    letter = _LETTERS[kind[1].lower()]
    if closing := _CLOSING_NUMBER.search(title):
        return f"3{full_year(closing[1])}{letter}{int(closing[2]):04}"
    if _KIND.search(title, kind.end(), number.start()):
        return ""  # that is the number of an act which this one amends
    if letter != "R" and not _TREATY.search(title, max(0, number.start() - 20), number.end() + 9):
        return ""  # a committee's own numbering
    year, serial = number[2], number[3]
    adopted = _ADOPTED.search(title)
    fits = [
        len(digits) in (2, 4) and (not adopted or 0 <= full_year(digits) - int(adopted[1]) <= 1)
        for digits in (year, serial)
    ]
    if fits[1] and (number[1] or not fits[0]):
        year, serial = serial, year
    return f"3{full_year(year)}{letter}{int(serial):04}" if len(year) in (2, 4) else ""


def consolidated_version(act: str, day: date | None) -> str:
    return f"0{act[1:]}-{day:%Y%m%d}" if act and day else ""
