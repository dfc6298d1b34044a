"""Splits a paragraph of legislation into sentences."""

import re

_STOP = re.compile(r"[.?][’”'\")\]]* (?=[‘“'\"]? ?[A-Z])")
_ABBREVIATION = re.compile(
    r"\W*(?:no|nos|arts?|paras?|regs?|sch|ss?|pp?|cc?|cf|vs?|viz|mrs?|ms|dr|st|co|messrs|ex|ref"
    r"|vol|ch|cap|fig|approx|incl|excl|max|min|subsp|spp?|var|rev|tel|geo|edw|eliz|vict|will"
    r"|(?:[a-z]\.)+[a-z]|[\d.]*)",
    re.IGNORECASE,
)
# Words that open sentences and are no part of a name, so a stop before them is a full stop.
_OPENER = re.compile(
    r"(?:The|This|That|These|Those|Such|It|Its|They|In|If|Where|When|For|Any|Each|An|A|However"
    r"|Member States?) [a-z]|However,"
)
_LABEL = re.compile(
    r"(?:annex(?:es)?|appendix|part|section|chapter|title|schedule|table|class|category|group"
    r"|list|column|point|form|module|type|zone|and|or|to)",
    re.IGNORECASE,
)


def split_sentences(text: str) -> list[str]:
    """The sentences of a text whose spaces are single. Joined by spaces, they give it back."""
    if text.find(".", 0, -2) < 0 and "?" not in text:
        return [text]
    sentences = []
    start = 0
    for stop in _STOP.finditer(text):
        if _ends_sentence(text, start, stop):
            sentences.append(text[start : stop.end() - 1])
            start = stop.end()
    sentences.append(text[start:])
    return sentences


def _ends_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    *before, word = text[max(start, stop.start() - 60) : stop.start()].split(" ")
    if not before:
        return False  # a lone word is a number or a label
    if _OPENER.match(text, stop.end()):
        return word.lower().lstrip("(") not in ("e.g", "i.e", "cf", "viz")
    if word[-1:].isdigit():
        return before[-1][-1:] not in (":", "|")  # which would make it the number of a point
    if len(word) == 1 and word.isupper():
        return bool(_LABEL.fullmatch(before[-1]))  # "Annex I." ends one; "by J." does not
    return word.endswith((")", "%", "’", "”")) or not _ABBREVIATION.fullmatch(word)
