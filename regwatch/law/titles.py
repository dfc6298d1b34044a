"""An EU act's title runs to sixty words: the parts of it by which people know the act."""

import re

# UK instruments begin with "The", and may be named after an EU act.
_EU_TITLE = re.compile(
    r"(?!The )(?P<name>.{0,60}?\b(?:regulation|directive|decision)\b.{0,140}?"
    r"\bof\s+\d{1,2}\.?\s+\w+\s+\d{4}),?\s*(?P<subject>.*)",
    re.IGNORECASE | re.DOTALL,
)
_UP_TO_NUMBER = re.compile(r".*?\d+/\d+(?:/[A-Z]+)?")
_HOUSEKEEPING = re.compile(r"(?:,| and) (?:amending|repealing) | ?\(Text with EEA relevance")
_SHOUTED = re.compile(r"\b(?!CFSP)(?:[A-Z]{4,}|OF|THE|AND)\b")


def short_title(title: str) -> str:
    """As in "Regulation (EU) 2099/1". A UK act's title is short already."""
    found = _EU_TITLE.match(title)
    if not found:
        return title
    # An older decision has its number at the very end, and is known by its date.
    numbered = _UP_TO_NUMBER.match(found["name"])
    return _SHOUTED.sub(lambda word: word[0].title(), numbered[0] if numbered else found["name"])


def subject(title: str) -> str:
    """What the short title leaves out, as in "on lighthouses"; empty for a UK act."""
    found = _EU_TITLE.match(title)
    return _HOUSEKEEPING.split(found["subject"])[0].strip(" ,") if found else ""


def cited_as(act: str) -> str:
    """An act as lawyers cite it, where its identifier says enough.

    >>> cited_as("32024R0791"), cited_as("32012R0648"), cited_as("uksi/2024/342")
    ('Regulation 2024/791', 'Regulation 648/2012', 'SI 2024/342')
    """
    if found := re.fullmatch(r"(.+)R\(\d\d\)", act):
        return f"a corrigendum to {cited_as(found[1])}"
    if found := re.fullmatch(r"3(\d{4})([RL])(\d{4})", act):
        year, number = int(found[1]), int(found[3])
        if found[2] == "L":
            return f"Directive {year if year >= 1999 else year % 100}/{number}"
        if year >= 2015:
            return f"Regulation {year}/{number}"
        return f"Regulation {number}/{year if year >= 1999 else year % 100}"
    if found := re.fullmatch(r"(ukpga|uksi|ssi)/(\d{4})/(\d+)", act):
        form = {"ukpga": "{} c. {}", "uksi": "SI {}/{}", "ssi": "SSI {}/{}"}[found[1]]
        return form.format(found[2], found[3])
    return act
