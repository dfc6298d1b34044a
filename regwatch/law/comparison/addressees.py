"""Whom a statement binds: the subject of its main clause, if that is a person or a body."""

import re

from regwatch.law.changes import Signal
from regwatch.law.comparison.definitions import stems

MODAL = re.compile(r" (?:shall|must|may|should)\b")
NO_ACTION = re.compile(
    r"(?: not| also| only)? (?:be(?! required| responsible| entitled| empowered)|apply(?! for)"
    r"|have effect|include|contain|consist|comprise|constitute|enter into force|mean|cover"
    r"|exceed)\b"
)
# What opens a phrase that is not the subject, as "Where it is late," or ", if any,".
ASIDE = re.compile(
    r"(?:where|if|when|which|who|and|or|but|that|as|in|for|by|to|it|they|th[ie]se?|those|such|at"
    r"|on|with|without|from|until|after|before|upon|within|subject|under|however|\w+ing"
    r"|should|once|points?|paragraphs?|articles?|sections?)\b|\W|\d",
    re.IGNORECASE,
)
QUALIFIER = re.compile(
    r" (?:which|that|who|whose|where|referred|having|in|under|\("
    r"|(?!undertaking)\w+(?:ing|ed) (?:to|by|in|the|this|an?|for|on|with|under)\b)(?:\b|(?<=\())"
)
HEAD_END = re.compile(r" (?:of|for|on|with|to|from)\b")
THING = re.compile(
    r"(?:ion|ment|ing|ity|ities|ance|ence|ure|sis|ness|ism|\bacts?|aid|amount|cost|data|fee|plan"
    r"|report|rule|standard|period|notice|guideline|scheme|system|account|increase|value|level"
    r"|appeal|list|request|order|transfer|mark|article|directive|text|statute|method|price|rate)s?$",
    re.IGNORECASE,
)
BODY = re.compile(
    r"(?:authorit|entit|communit|municipalit|institution|organi[sz]ation|undertaking|commission"
    r"|association|administration|corporation|union|government|parliament|department"
    r"|establishment)\w*$",
    re.IGNORECASE,
)
DETERMINER = re.compile(r"\b(?:an?|the|each|every|any|all|no|neither|nor|and|or)\b", re.IGNORECASE)
LONGEST = 100


def addressee_signals(old: str, new: str, marked: str) -> list[Signal]:
    """`marked` are the words that changed: without one of them, only the commas have moved."""
    was, now = _subject(old), _subject(new)
    before, after = (set(stems(DETERMINER.sub("", subject))) for subject in (was, now))
    changed = was and now and not (before ^ after).isdisjoint(stems(marked))
    return [Signal("addressee", was, now)] if changed else []


def _subject(text: str) -> str:
    modal = MODAL.search(text)
    if not modal or NO_ACTION.match(text, modal.end()) or " | " in text:
        return ""
    phrases = re.split(r"[:;—.] ", text[: modal.start()])[-1].rstrip(",").split(", ")
    if phrases[-1].lower() in ("it", "they", "he", "she"):
        return ""
    # After an opening phrase the subject is the last before the verb; otherwise it is the first.
    opens = not ASIDE.match(phrases[0]) or BODY.match(phrases[0])
    subject = phrases[0] if opens else next((p for p in phrases[::-1] if not ASIDE.match(p)), "")
    if opens and not any(ASIDE.match(phrase) for phrase in phrases[1:]):
        subject = ", ".join(phrases)
    subject = QUALIFIER.split(subject)[0]
    head = HEAD_END.split(subject)[0]
    is_thing = THING.search(head) and not BODY.search(head)
    return "" if is_thing or re.search(r" \d+ ", subject) or len(subject) > LONGEST else subject
