"""The phrases of legal English that a signal is about, with what each of them is worth."""

import re
from collections.abc import Iterator
from typing import NamedTuple

UNITS = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
    " fifteen sixteen seventeen eighteen nineteen"
).split()
TENS = (  # noqa: SIM905
    "twenty thirty forty fifty sixty seventy eighty ninety"
).split()
NUMERALS = {word: n for n, word in enumerate(UNITS)} | {w: 20 + 10 * n for n, w in enumerate(TENS)}
SCALES = {"hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9}
MONTHS = (  # noqa: SIM905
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
    "annual basis": 365,
}
FORCES = {"shall": 3, "must": 3, "should": 2, "may": 1, "can": 1, "need": 1}


def _any(*patterns: str) -> str:
    return f"(?:{'|'.join(patterns)})"


_MONTH = _any(*MONTHS)
_DAY = rf"\d{{1,2}}(?:st|nd|rd|th)? {_MONTH}\b(?:,? \d{{4}})?"
_FIGURE = r"(?:\d{1,3}(?:[ ,]\d{3})+(?!\d)|\d+)(?:[.,]\d+)?"
_NUMERAL = rf"{_any(*NUMERALS)}\b"
_NUMBER = (
    rf"(?:{_FIGURE}|{_NUMERAL}(?:[- ]{_NUMERAL})?)"
    rf"(?: {_any(*SCALES)}\b(?: (?:and )?{_NUMERAL})?)*"
)
_KINDS_OF_DAY = "working business calendar clear trading consecutive full financial preceding"
_UNIT = rf"(?:{_any(*_KINDS_OF_DAY.split())} ){{0,2}}{_any(*DAYS)}s?\b"
# Not the 12 of "under Article 5 and 12 months later".
_NO_QUANTITY = rf"(?!\d| ?%| {_MONTH}| {_UNIT})"

_BRACKET = r"\((?!E[UC]\)|EEC)\w{1,6}\)"
_LABEL = (
    _any(r"[A-Z]{0,2}\d+[A-Za-z]{0,4}\d*", r"-?[IVXL]+[A-Za-z]?\b", r"[A-Z]\b", _BRACKET)
    + rf"(?:\.\d+)*(?: ?{_BRACKET})*"
)
_LABELS = rf"{_LABEL}(?:(?: ?, (?:and |or )?| (?:and|or|to) | ?- ?){_LABEL}{_NO_QUANTITY})*"
_PLACE = (
    r"(?i:(?:sub-?)?(?:article|section|paragraph|point|regulation|rule|chapter|title|part|schedule"
    r"|table|column|row|template)s?|annex(?:es)?|appendix|art\.|(?-i:ss?\.))"
)
ORDINAL = (
    "(?:first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth"
    "|[a-z]{3,5}teenth|twentieth|last)"
)
_NTH = rf"{ORDINAL}(?:(?:,| and| or| to) {ORDINAL})* (?:(?:sub)?paragraph|indent|sentence)s?"
PINPOINT = rf"(?:{_PLACE} ?(?<=[ .]){_LABELS}|{_NTH})"
_EU_ACT = "(?:Regulation|Directive|Decision|Recommendation)s? "
_EU_NUMBER = r"(?:No\.? ?)?\d+/\d+(?:/[A-Z]\w+)?"

# The first that matches takes the words, so that the 30 of "Article 30" is never an amount. Kinds
# that no signal is about are here only to take their words.
PATTERNS = {
    "instrument": _any(
        rf"(?:{_EU_ACT})?\((?:EU|EC|EEC|Euratom|CFSP)[^)]{{0,12}}\) {_EU_NUMBER}",
        _EU_ACT + _EU_NUMBER,
        r"\d+/\d+/[A-Z]\w+|No\.? ?\d+/\d+|S\.[IR]\. ?\d+/\d+",
        r"(?:\(?[A-Z][a-z]+\)? (?:and |of )?){0,8}?(?:Act|Regulations|Order|Rules|Measure)"
        r"(?: \([A-Z][\w ]+\))? \d{4}(?: \((?:c\.|asp|anaw|S\.I\.)[^)]*\))?",
    ),
    "journal": r"OJ [LC]?,? ?[\d/ ]+(?:, \d[\d.]+)?(?:, p\. \d+)?",
    "adoption": rf"(?:(?<=Council )|(?<=\d )|(?<=E[CU] ))of {_DAY}",
    # Either "point (c) of Article 2" or "Article 2, point (c)", and a list may hold both.
    "reference": (
        rf"{PINPOINT}(?:(?:,? (?:of|to) (?:the )?{PINPOINT}){{1,4}}"
        rf"|(?:,? (?=(?:sub)?p(?:oint|aragraph)|{ORDINAL})(?>{PINPOINT})(?! of {_PLACE} )){{0,4}})"
    ),
    "date": _any(
        _DAY,
        rf"{_MONTH} \d{{4}}|\d{{1,2}}[./]\d{{1,2}}[./](?:19|20)\d\d\b",
        r"(?<![£€$:])(?:19|20)\d\d\b(?![/,.]\d)"
        r"(?! ?(?:EUR|euro|tonnes|hours|(?:k?[gm]|[tl]|cm3|[kM]W)\b))",
        "exit day|IP completion day",
    ),
    "age": rf"(?i:{_NUMBER} years? (?:of age|old)|aged? (?:of )?{_NUMBER}(?: years)?)",
    "period": "(?i:"
    + _any(
        rf"{_NUMBER}(?: \(\d+\))?[- ]{_UNIT}",
        rf"{_any(*SPELLED_PERIODS)}\b(?! (?:before|after|preced|follow|prior))",
        r"(?:once a|every) (?:day|week|month|year)\b|without (?:undue |unreasonable )?delay",
        "as soon as (?:is )?(?:reasonably )?(?:possible|practicable)",
    )
    + ")",
    "amount": _any(
        rf"(?:[£€$]|EUR|ECU|GBP|USD) ?{_NUMBER}",
        rf"(?i:{_NUMBER}) ?(?:%|per ?cent\b|percentage points?|[Ee]uros?\b|EUR\b|pounds\b)",
        r"level \d(?= on the standard scale)",
    ),
    "code": _any(
        rf"{_BRACKET}|[A-Z]+\d[\w.]*\w",
        rf"(?:[A-Z]{{2,}}[ -]|(?<= )[A-Z][a-z]+[ -]|No\.? |p\. )\d+{_NO_QUANTITY}[\w./:-]*",
        r"\d{5,}-\d+|\d+(?:[./-]\d+){2,}|\d+/\d+|0\d[\d ]*|\d{4}(?: \d\d\b)+",
    ),
    "number": _any(
        rf"(?:(?<= )-)?{_FIGURE}(?!\w)(?: (?:million|billion))?",
        rf"(?!one\b(?! (?:third|half|hundred|thousand|million))){_NUMBER}(?!\w)",
    ),
    "modal": _any(
        r"(?:is|are|shall be) (?:required|obliged|entitled) to\b",
        r"(?:shall|must|should|may|can|need(?= not))(?:\b|(?=not\b))",
    ),
    "exception": _any(
        r"(?i:unless|except(?:ing)?|with the exception of|other than|save (?:where|for|as|in|that)"
        r"|by way of (?:derogation|exception)|excluding|provided(?:, however,)? that|apart from)\b",
        rf"(?:(?<=, )|(?<=\()|(?<=but )|(?=S))[Ss]ubject to(?= (?:the provisions of )?{_PLACE})",
    ),
    "bound": (
        r"(?i:not? (?:later|earlier|more|less|fewer|longer) than"
        r"|or not|not (?:only|limited|exceeding))\b"
    ),
    "negation": r"(?:[Nn]ot|[Nn]o(?: longer)?(?= [a-z])|nor|[Nn]ever|[Nn]either|[Nn]one|Nothing)\b",
}
MENTION = re.compile(
    r"(?:(?<!\w)(?=[\w(£€$-])|(?<=can)(?=not))"
    + _any(*(f"(?P<{kind}>{pattern})" for kind, pattern in PATTERNS.items()))
)
PLAIN = str.maketrans("‐‑–−", "----")


class Mention(NamedTuple):
    kind: str
    start: int
    end: int
    words: str


def mentions(text: str) -> Iterator[Mention]:
    """Those of a text whose words are parted by single, plain spaces."""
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
