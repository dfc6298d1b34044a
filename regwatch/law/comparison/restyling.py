"""Words that changed though the law did not, and so earn no signal. The redline still has them."""

import re

from regwatch.law.comparison.definitions import stems
from regwatch.law.comparison.mentions import PINPOINT, TITLE, Mention, mentions
from regwatch.law.comparison.similarity import gist, overlap
from regwatch.law.comparison.words import FILLERS, WORD
from regwatch.law.document import Statement

# The Community became the Union, and those it binds stayed the same.
UNION = re.compile(r"(?:European )?(?:Community|Union)\b|\bEU\b")
_ACTS = ("directive", "regulation", "decision")
_THING = f"(?:(?:sub-?)?(?:paragraph|section)|article|point|annex|chapter|{'|'.join(_ACTS)})"
_CITING = (
    "(?:as )?(?:referred to|set out|laid down|provided for|listed|indicated|mentioned|specified"
    "|defined) in|within the meaning of|pursuant to|in accordance with"
)
_IDLE = re.compile(
    rf"(?i:\bof th(?:is|at) {_THING}|of the European Parliament and (?:of )?the Council"
    rf"|\b(?:{_CITING}|one of|an?|the|any|that|which|shall|either|of)\b)"
    r"|\bUK(?= [A-Z]{2})"  # what the UK kept of EU law took "UK" before its name
)
_POINTER = re.compile(rf"\b(?:(?:that|those|this|said|same) ({_THING})s?|thereof)\b", re.IGNORECASE)
_SHORT_NAME = re.compile(
    r"\b(?!EUR|ECU|GBP|USD|[IVXL]+\b)(?:[A-Z][a-z]?[A-Z]{2,}|[A-Z]{1,3}[DR])\b"
    r"|\b(?:[Tt]he|[A-Z][a-z]+) (?:Directive|Regulation)\b(?! \(?[\dEN])"
)
_BACK_REFERENCE = re.compile(
    rf"\W*(?:as )?referred to in (?:the )?(?=(?:\w+ )?(?:sub-?)?(?:paragraph|section \()){PINPOINT}"
    r"(?: of this \w+)?\W*"
)
_PROSE = re.compile(r"\b(?!points?\b|(?:sub)?paragraphs?\b|first|second|third)[a-z]{4}")
_CONDITION = {"if", "where", "when", "condition", "long"}
_DEFINING = re.compile(
    r"^\W|[:;,—] ?[‘“'\"]|\b(?:means?|meanings?|includes?|purposes?|refers?|construed|read)\b"
)
FEW_WORDS = 6
SAME_MATTER = 0.25  # the share of the shorter statement's words that the other must have
ABSORBED = 0.75  # the share of a lead-in's words that show it to have become part of its item


def only_points_back(marked: str) -> bool:
    """As "referred to in paragraph 1" does, when it is all that came or went."""
    return bool(_BACK_REFERENCE.fullmatch(marked))


def spelled_out(mention: Mention, opening: str, replaced: str) -> bool:
    """Whether a reference only names what the other version pointed at, or called by a short name.

    `opening` is the marked words before it. `replaced` is what the other version has for the
    marked words, with a word on either side.
    """
    if _PROSE.search(opening) or len(set(WORD.findall(replaced)) - FILLERS) > FEW_WORDS:
        return False
    things = [thing.lower() for thing in _POINTER.findall(replaced)]
    if mention.kind == "instrument":
        return bool({"", *_ACTS} & set(things) or _SHORT_NAME.search(replaced))
    return any(re.search(rf"\b(?:sub-?(?=p))?{thing}", mention.words.lower()) for thing in things)


def same_exception(opening: str, replaced: str) -> bool:
    """As with "unless" for "if ... not", and "provided that" for "where"."""
    words = set(WORD.findall(replaced.lower()))
    if opening == "unless":
        return bool(words & _CONDITION) and "not" in words
    return opening.startswith("provided") and bool(words & _CONDITION)


def redefined(old: Statement, new: Statement) -> bool:
    """Whether a definition's words differ in more than their style and the way that they cite."""
    return _plain(old.words) != _plain(new.words)


def is_definition(statement: Statement) -> bool:
    """A name in quotes before a colon may be only a label, as in a form."""
    return bool(statement.defines and _DEFINING.search(statement.text))


def _plain(words: str) -> list[str]:
    words = TITLE.sub("", " ".join(words.split()))
    for mention in reversed(list(mentions(words))):
        if mention.kind in ("reference", "instrument", "journal"):
            words = f"{words[: mention.start]} {words[mention.end :]}"
    return stems(UNION.sub("Union", _IDLE.sub("", words)))


def relaid(old: Statement, new: Statement) -> bool:
    """Whether a lead-in only became the opening of its item's sentence, or came out of it."""
    if old.lead_in and new.lead_in:
        return False
    item, sentence = (old, new) if old.lead_in else (new, old)
    lead_in = set(gist(item.lead_in)) - set(gist("the following"))
    return len(lead_in.intersection(gist(sentence.words))) >= ABSORBED * len(lead_in)


def unrelated(old: Statement, new: Statement) -> bool:
    """Two statements may be paired by their place alone, and a phrase in one replaces nothing."""
    before, after = gist(old.words), gist(new.words)
    shorter = min(len(before), len(after))
    return (
        shorter >= 8
        and not (old.defines and new.defines)
        and overlap(before, after) < SAME_MATTER * shorter
    )
