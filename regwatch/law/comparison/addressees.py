"""Whom a statement binds: the subject of its main clause, if that is a person or a body."""

import re

from regwatch.law.changes import Signal
from regwatch.law.comparison.definitions import stems
from regwatch.law.comparison.restyling import UNION
from regwatch.law.document import CELL_BREAK

MODAL = re.compile(r" (?:shall|must|may|should|(?:is|are)(?: not)? (?:required|obliged) to)\b")
DUTY = re.compile(r"(?:is|be) the duty of ([^,;:]+?) to ")
# "Shall be kept by the master", but not "shall be accompanied by a letter".
AGENT = re.compile(
    r"(?: not| also| only)? be (?!accompanied|replaced|multiplied|divided|followed|covered|reduced"
    r"|increased|assisted)\w+(?: out| up)? by ((?:the|an?|each) (?:[\w-]+ ){0,2}?[\w-]+)"
    r"(?=[,.;:]|$| (?:in|within|on|at|to|under|before|after|and|or|for|with|of|as|if)\b)"
)
PERSON = re.compile(r"(?:[eo]r|ant|State|body|board|council|court|agency)s?$", re.IGNORECASE)
# "Member States shall require firms to" binds the firms still.
PASSED_ON = re.compile(r"States? shall (?:ensure that|provide that|require)((?: \S+){1,8})")
NO_ACTION = re.compile(
    r"(?: not| also| only)? (?:be(?! required| responsible| entitled| empowered)|apply"
    r"(?! (?:for|the|an?|those|these)\b)"
    r"|have effect|include|contain|consist|comprise|constitute|enter into force|mean|cover"
    r"|exceed)\b"
)
# What opens a phrase that is not the subject, as "Where it is late," or ", if any,".
ASIDE = re.compile(
    r"(?:where|if|when|which|who|and|or|but|that|as|in|for|by|to|it|they|th[ie]se?|those|such|at"
    r"|on|with|through|without|from|until|after|before|upon|within|subject|under|however|\w+ing"
    r"|there(?:after|fore)|moreover|furthermore|nevertheless|\w{4,}(?:al|ent|ive|ing|lar)ly"
    r"|further|prior|except|save|based|(?:each|every) year|(?:\w+ ){1,2}(?:days|months|years)"
    r"|should|once|points?|paragraphs?|articles?|sections?)(?![a-z])|\W|\d",
    re.IGNORECASE,
)
QUALIFIER = re.compile(
    r" (?:which|that|who|whose|where|referred|having|in|under|as(?! well)|out|laid|subject|\("
    r"|(?!undertaking)\w+(?:ing|ed) (?:to|by|in|the|this|an?|for|on|with|under)\b)(?:\b|(?<=\())"
)
HEAD_END = re.compile(r" (?:of|for|on|with|to|from|by)\b")
THING = re.compile(
    r"(?:ion|ment|ing|ity|ities|ance|ence|ure|sis|ness|ism|\bacts?|aid|amount|cost|data|fee|plan"
    r"|report|rule|standard|period|notice|guideline|scheme|system|account|increase|value|level"
    r"|appeal|list|request|order|transfer|mark|article|directive|text|statute|method|price|rate"
    r"|ology|book|register|dossier|chapter|letter|number|factor|offer|paper|\buse|support|charge"
    r"|matter|law|initiative)s?$",
    re.IGNORECASE,
)
BODY = re.compile(
    r"(?:authorit|entit|communit|municipalit|institution|organi[sz]ation|undertaking|commission"
    r"|association|administration|corporation|union|government|parliament|department"
    r"|establishment)\w*$",
    re.IGNORECASE,
)
IMMATERIAL = re.compile(
    r"\b(?:an?|the|each|every|any|all|both|no|neither|nor|and|or|relevant|concerned"
    r"|competent|UK)\b|(?<=chair)(?:man|person)| of (?:an?|the) Member States?$",
    re.IGNORECASE,
)
LONGEST = 100


def addressee_signals(old: str, new: str, marked: str) -> list[Signal]:
    """`marked` are the words that changed: without one of them, only the commas have moved."""
    was, now = _subject(old), _subject(new)
    before, after = _name(was), _name(now)
    if not (was and now) or (before ^ after).isdisjoint(stems(marked)):
        return []
    for text, name in ((new, before), (old, after)):
        if (passed := PASSED_ON.search(text)) and name <= _name(passed[1]):
            return []
    return [Signal("addressee", was, now)]


def _name(words: str) -> set[str]:
    return set(stems(IMMATERIAL.sub("", UNION.sub(" ", words))))


def _subject(text: str) -> str:
    if duty := DUTY.search(text):
        return duty[1]
    modal = MODAL.search(text)
    if not modal or CELL_BREAK in text:
        return ""
    if agent := AGENT.match(text, modal.end()):
        return agent[1] if _is_someone(agent[1]) else ""
    subject = _before_verb(text[: modal.start()])
    # A report includes things, and so does the body that writes it.
    includes = text.startswith(" include", modal.end()) and _is_someone(subject)
    return "" if NO_ACTION.match(text, modal.end()) and not includes else subject


def _is_someone(words: str) -> bool:
    head = HEAD_END.split(words)[0]
    return bool(BODY.search(head) or (PERSON.search(head) and not THING.search(head)))


def _before_verb(text: str) -> str:
    phrases = re.split(r"[:;—.] ", text)[-1].rstrip(",").split(", ")
    if phrases[-1].lower() in ("it", "they", "he", "she") or "latter" in phrases[-1]:
        return ""
    # After an opening phrase the subject is the last before the verb; otherwise it is the first.
    opens = not ASIDE.match(phrases[0]) or BODY.match(phrases[0])
    subject = phrases[0] if opens else next((p for p in phrases[::-1] if not ASIDE.match(p)), "")
    if opens and not any(ASIDE.match(phrase) for phrase in phrases[1:]):
        subject = ", ".join(phrases)
    elif len(phrases) > 2 and " and " in phrases[-1] and not any(map(ASIDE.match, phrases[-2:])):
        subject = ", ".join(phrases[-2:])  # "If it is late, the owner, the master and the mate"
    subject = QUALIFIER.split(subject)[0]
    head = HEAD_END.split(subject)[0]
    is_thing = THING.search(head) and not BODY.search(head)
    return "" if is_thing or re.search(r" \d+ ", subject) or len(subject) > LONGEST else subject
