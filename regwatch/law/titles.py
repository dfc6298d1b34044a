"""An EU act's title runs to sixty words: the parts of it by which people know the act."""

import re

_EU_TITLE = re.compile(
    r"(?P<name>.{0,60}?\b(?:regulation|directive|decision)\b.{0,24}?\d+/\d+(?:/[a-z]+)?)"
    r".{0,120}?\bof\s+\d{1,2}\s+\w+\s+\d{4},?\s*(?P<subject>.*)",
    re.IGNORECASE | re.DOTALL,
)
_HOUSEKEEPING = re.compile(r"(?:,| and) (?:amending|repealing) | ?\(Text with EEA relevance")
_SHOUTED = re.compile(r"\b(?!CFSP)[A-Z]{4,}\b")


def short_title(title: str) -> str:
    """As in "Regulation (EU) 2099/1". A UK act's title is short already."""
    found = _EU_TITLE.match(title)
    return _SHOUTED.sub(lambda word: word[0].title(), found["name"]) if found else title


def subject(title: str) -> str:
    """What the short title leaves out, as in "on lighthouses"; empty for a UK act."""
    found = _EU_TITLE.match(title)
    return _HOUSEKEEPING.split(found["subject"])[0].strip() if found else ""
