"""The phrases of legal English that a signal is about, with what each of them is worth."""

import re
from collections.abc import Iterator
from typing import NamedTuple

UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
NUMERALS = {word: n for n, word in enumerate(UNITS)} | {w: 20 + 10 * n for n, w in enumerate(TENS)}
SCALES = {"hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9}
MONTHS = (
    "January February March April May June July August September October November December"
).split()
DAYS = {"minute": 1 / 1440, "hour": 1 / 24, "day": 1, "week": 7, "month": 365 / 12, "year": 365}
WORKING_DAY = 7 / 5
SPELLED_PERIODS = {
    "immediately": 0.0,
    "forthwith": 0.0,
    "daily": 1,
    "weekly": 7,
    "monthly": DAYS["month"],
    "quarterly": 3 * DAYS["month"],
    "annually": 365,
    "yearly": 365,
}
FORCES = {"shall": 3, "must": 3, "should": 2, "may": 1, "can": 1, "need": 1}

_MONTH = "|".join(MONTHS)
_FIGURE = r"(?:\d{1,3}(?:[ ,]\d{3})+(?!\d)|\d+)(?:[.,]\d+)?"
_NUMERAL = rf"(?:{'|'.join(NUMERALS)})\b"
_NUMBER = rf"(?:{_FIGURE}|{_NUMERAL}(?:[- ]{_NUMERAL})?)(?: (?:{'|'.join(SCALES)})\b(?: (?:and )?{_NUMERAL})?)*"
_BRACKET = r"\(\w{1,6}\)"
_LABEL = rf"(?:(?:[A-Z]{{0,2}}\d+[A-Za-z]{{0,4}}\d?(?:\.\d+)*|[IVXL]+[A-Za-z]?\b|[A-Z]\b|{_BRACKET})(?: ?{_BRACKET})*)"
_PLACE = (
    r"(?i:(?:sub-?)?(?:article|section|paragraph|point|regulation|rule|chapter|title|part|schedule"
    r"|heading|table|column|row|template)s?|annex(?:es)?|appendix|art\.|ss?\.)"
)
# Not the "12" of "under Article 5 and 12 months later".
_NOT_A_QUANTITY = (
    rf"(?! ?(?:%|{_MONTH}|(?:working |business |calendar )?(?:day|week|month|year)))(?!\d)"
)
_ORDINAL = r"(?:first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|last)"

# The first that matches takes the words, so that the 30 of "Article 30" is never an amount.
PATTERNS = {
    "instrument": (
        r"(?:(?:Regulation|Directive|Decision|Recommendation)s? )?(?:\((?:EU|EC|EEC|Euratom|CFSP)[^)]{0,12}\) )(?:No\.? ?)?\d+/\d+(?:/[A-Z]\w+)?"
        r"|(?:(?:Regulation|Directive|Decision|Recommendation)s? (?:No\.? ?)?\d+/\d+(?:/[A-Z]\w+)?)|\d+/\d+/[A-Z]\w+|No\.? ?\d+(?:/\d+)?"
        r"|(?:Act|Regulations|Order|Rules|Measure)(?: \([A-Z][\w ]+\))? \d{4}(?: \((?:c\.|asp|anaw|S\.I\.)[^)]*\))?|S\.[IR]\. ?\d+/\d+"
    ),
    "reference": (
        rf"{_PLACE} ?(?<=[ .]){_LABEL}(?:(?:, (?:and |or )?| (?:and|or|to) | ?- ?){_LABEL}{_NOT_A_QUANTITY})*"
        rf"|{_ORDINAL}(?:(?:,| and| or| to) {_ORDINAL})* (?:(?:sub)?paragraph|indent|sentence)s?"
    ),
    "date": (
        rf"\d{{1,2}}(?:st|nd|rd|th)? (?:{_MONTH})\b(?:,? \d{{4}})?|(?:{_MONTH}) \d{{4}}"
        r"|\d{1,2}[./]\d{1,2}[./](?:19|20)\d\d\b"
        r"|(?:(?<=in )|(?<=by )|(?<=year )|(?<=until )|(?<=from )|(?<=end of ))(?:19|20)\d\d\b(?![/,.]\d)"
        r"|exit day|IP completion day"
    ),
    "age": rf"(?i:{_NUMBER} years? (?:of age|old)|aged? (?:of )?{_NUMBER}(?: years)?)",
    "period": (
        rf"(?i:{_NUMBER}(?: \(\d+\))?[- ](?:(?:working|business|calendar|clear|trading|consecutive|full) )?"
        rf"(?:{'|'.join(DAYS)})s?\b|(?:{'|'.join(SPELLED_PERIODS)})\b(?! (?:before|after|preced|follow|prior))"
        r"|(?:once a|every) (?:day|week|month|year)\b|without (?:undue |unreasonable )?delay"
        r"|as soon as (?:is )?(?:reasonably )?(?:possible|practicable))"
    ),
    "amount": (
        rf"(?:[£€$] ?|(?:EUR|ECU|GBP|USD) ?){_NUMBER}"
        rf"|(?i:{_NUMBER}) ?(?:%|per ?cent\b|percentage points?|euros?\b|EUR\b|pounds\b)|level \d"
    ),
    "code": rf"{_BRACKET}|[A-Z][A-Za-z]+[ -]\d[\w./-]*|\d+(?:[./-]\d+){{2,}}|\d+/\d+",
    "number": rf"(?:(?<= )-)?{_FIGURE}(?!\w)(?: (?:million|billion))?|(?!one\b(?! (?:third|half|hundred|thousand|million))){_NUMBER}(?![\w])",
    "modal": (
        r"(?:shall|must|should|may|can(?=not\b|\b)|need(?= not))(?:\b|(?=not\b))"
        r"|(?:is|are) (?:required|obliged|entitled) to\b"
    ),
    "exception": (
        r"(?i:unless|except(?:ing)?|with the exception of|other than|save (?:where|for|as|in|that)"
        r"|by way of (?:derogation|exception)|excluding|provided(?:, however,)? that|apart from)\b"
        rf"|(?:(?<=, )|(?<=\()|(?<=but )|(?=S))[Ss]ubject to(?= (?:the provisions of )?{_PLACE})"
    ),
    "bound": r"(?i:not? (?:later|earlier|more|less|fewer|longer) than|whether or not|or not|not only)\b",
    "negation": r"(?:[Nn]ot|[Nn]o(?: longer)?|[Nn]ever|[Nn]either|[Nn]one|Nothing)\b",
}
MENTION = re.compile(
    r"(?:(?<!\w)|(?<=can)(?=not))(?:"
    + "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in PATTERNS.items())
    + ")"
)
# One character for one, so that offsets hold in the publisher's text.
PLAIN = str.maketrans("\u00a0\u2009\u202f\u2007\u2002\u2003\n\t‐‑–−", "        ----")


class Mention(NamedTuple):
    kind: str
    start: int
    end: int
    words: str


def mentions(text: str) -> Iterator[Mention]:
    for match in MENTION.finditer(text.translate(PLAIN)):
        yield Mention(match.lastgroup or "", *match.span(), match[0])


def quantity(words: str) -> float | None:
    """The number in a phrase, in figures or in words."""
    total = None
    if figure := re.search(rf"(-?)({_FIGURE})", words):
        digits = re.sub(r" |(?<=[1-9]),(?=\d{3}(?!\d))|(?<=\d0),(?=\d{3}(?!\d))", "", figure[2])
        whole, *decimals = re.split("[.,]", digits)
        total = float(f"{figure[1]}{whole}.{''.join(decimals)}")
    for word in re.findall("[a-z]+", words.lower()):
        if word in NUMERALS and not figure:
            total = (total or 0) + NUMERALS[word]
        elif word in SCALES:
            total = (total or 1) * SCALES[word]
    return total


def days(words: str) -> float | None:
    """The length of a period. "Without delay" has none."""
    words = words.lower()
    if words in SPELLED_PERIODS:
        return SPELLED_PERIODS[words]
    unit = re.search(rf"\b({'|'.join(DAYS)})s?$", words)
    if not unit:
        return None
    working = WORKING_DAY if re.search("working|business|trading", words) else 1
    number = quantity(words)
    return (1 if number is None else number) * DAYS[unit[1]] * working


def moment(words: str) -> float | None:
    """A number that orders dates. Without a year, it orders them within one."""
    numbers = [int(number) for number in re.findall(r"\d+", words)]
    if not numbers:
        return None
    year = numbers.pop() if numbers[-1] > 31 else 0
    named = [n for n, month in enumerate(MONTHS, 1) if month in words]
    day, month = [*numbers, 0, 0][:2]
    return year * 10_000 + (named[0] if named else month) * 100 + day


def force(words: str) -> float:
    return FORCES.get(words, 1 if "entitled" in words else 3)
