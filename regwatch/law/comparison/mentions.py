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
SHORT_SCALES = {"k": 1e3, "m": 1e6, "bn": 1e9}
ORDINALS = (  # noqa: SIM905
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth"
    " fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
).split()
RANKS = {word: n for n, word in enumerate(ORDINALS, 1)}
PARTS = {"half": 2, "quarter": 4} | {word: n for word, n in RANKS.items() if n > 2}
TIMES = {"once": 1, "twice": 2}
MONTHS = (  # noqa: SIM905
    "January February March April May June July August September October November December"
).split()
DAYS = {"minute": 1 / 1440, "hour": 1 / 24, "day": 1, "week": 7, "month": 365 / 12, "year": 365}
DAYS |= {"second": 1 / 86400, "fortnight": 14, "quarter": 365 / 4}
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
    "annual": 365,
    "semi-annually": 365 / 2,
    "semi-annual": 365 / 2,
    "half-yearly": 365 / 2,
}
FORCES = {"shall": 3, "must": 3, "should": 2, "may": 1, "can": 1, "need": 1}
POWERS = "entitled|empowered|permitted|allowed|authorised"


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
_SPAN = "(?:seconds|(?:minute|hour|day|week|fortnight|month|year)s?)"
_FRACTION = rf"{_NUMERAL}[- ]{_any(*PARTS)}s?\b(?![- ](?:countr|part|quarter|year))"
_COUNTED = (
    "EUR|euros?|(?:kilo|milli)?(?:gram|litre|metre)s|tonnes|tons|hours|k?[gm]|[tl]|cm3|[kM]W"
    "|persons|people|employees|workers|inhabitants|passengers|units|vehicles|animals|places"
)
_UNIT = rf"(?:{_any(*_KINDS_OF_DAY.split())} ){{0,2}}{_SPAN}\b"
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
    r"|table|column|row|template)s?|annex(?:es)?|appendix|art\.?|(?-i:ss?\.))"
)
ORDINAL = _any(*ORDINALS, "last")
_UNNUMBERED = "(?:(?:sub)?paragraph|indent|sentence)s?"
_NTH = rf"{ORDINAL}(?:(?:,| and| or| to)(?: the)? {ORDINAL})* {_UNNUMBERED}"
_POINTS = rf"points? {_LABELS}(?:,? (?:and|or) points? {_LABELS}){{1,4}}(?= of )"
PINPOINT = rf"(?:{_POINTS}|{_PLACE} ?(?<=[ .]){_LABELS}|{_NTH})"
_STEP_DOWN = _any(
    rf",? (?=(?:sub)?p(?:oint|aragraph)|{ORDINAL})",
    r"(?<=[IVX]), (?=Chapter|Section|Part [A-H\d])",
    r"(?<=Chapter \d), (?=Section)",
)
_EU_ACT = "(?:Regulation|Directive|Decision|Recommendation)s? "
_EU_NUMBER = r"(?:No\.? ?)?\d+/\d+(?:/[A-Z]\w+)?"

# The first that matches takes the words, so that the 30 of "Article 30" is never an amount. Kinds
# that no signal is about are here only to take their words.
PATTERNS = {
    "instrument": _any(
        rf"(?:{_EU_ACT})?\((?:EU|EC|EEC|Euratom|CFSP)[^)]{{0,12}}\) {_EU_NUMBER}",
        _EU_ACT + _EU_NUMBER,
        r"(?:(?:EN|ISO|IEC|BS)[ /]){1,3}\d+(?:-\d+)*(?::\d{4})?(?:(?: ?\+|/)A\w+:\d{4})*",
        r"\d+/\d+/[A-Z]\w+|No\.? ?\d+/\d+|S\.[IR]\. ?\d+/\d+",
        r"(?:\(?[A-Z][a-z]+\)? (?:and |of )?){0,8}?(?:Act|Regulations|Order|Rules|Measure)"
        r"(?: \([A-Z][\w ]+\))? \d{4}(?: \((?:c\.|asp|anaw|S\.I\.)[^)]*\))?",
    ),
    "journal": r"OJ [LC]?,? ?[\d/ ]+(?:, \d[\d.]+)?(?:, p\. \d+)?",
    "adoption": rf"(?:(?<=\d )|(?<=E[CU] )|(?!As )[A-Z]\w+ )of ?{_DAY}",
    "subtitle": r"(?<=- )Part \d+:",  # of a technical standard
    # Either "point (c) of Article 2" or "Article 2, point (c)", and a list may hold both.
    "reference": (
        rf"{PINPOINT}(?:(?:,? (?:of|to) (?:the )?{PINPOINT}){{1,4}}"
        rf"|(?:{_STEP_DOWN}(?>{PINPOINT})(?! of {_PLACE} )){{0,4}})"
    ),
    "date": _any(
        _DAY,
        rf"{_MONTH} \d{{1,2}}, \d{{4}}|(?:19|20)\d\d-[01]\d-[0-3]\d\b",
        rf"{_MONTH} \d{{4}}|\d{{1,2}}[./]\d{{1,2}}[./](?:19|20)\d\d\b",
        rf"(?:(?<=end of )|(?<=[Ii]n )|(?<=[Bb]y )){_MONTH}\b(?!, {_MONTH})",
        r"(?=19|20)(?<![£€$:])(?<!exceed )(?<!least )(?<!more than )(?<!less than )"
        rf"\d{{4}}\b(?![/,.]\d)(?! ?(?:{_COUNTED})\b)",
        "exit day|IP completion day",
    ),
    "hour": r"(?=\d)(?:(?<=by )|(?<=at )|(?<=than )|(?<=before )|(?<=until ))[012]?\d:[0-5]\d\b",
    "age": rf"(?i:{_NUMBER} years? (?:of age|old)|aged? (?:of )?{_NUMBER}(?: years)?)",
    "period": "(?i:"
    + _any(
        rf"{_NUMBER}(?: \(\d+\))?[- ]{_UNIT}",
        rf"(?:once|twice|{_NUMBER} times) (?:a|per|each) (?:{_UNIT}|quarter\b)",
        rf"(?:every )?(?:{_any(*ORDINALS)}|\d+(?:st|nd|rd|th)) {_UNIT}",
        rf"(?:every|(?:(?<=within )|(?<=least )|(?<=than )|(?<=up to ))an?) {_UNIT}",
        r"(?!annual (?!basis|report|review|return|audit|inspection))"
        rf"{_any(*SPELLED_PERIODS)}\b(?! (?:before|after|preced|follow|prior))",
        "without (?:undue |unreasonable )?delay",
        "as soon as (?:is )?(?:reasonably )?(?:possible|practicable)",
    )
    + ")",
    "amount": _any(
        rf"(?:[£€$]|EUR|ECU|GBP|USD) ?{_NUMBER}(?:{_any(*SHORT_SCALES)}\b)?",
        _FRACTION,
        rf"(?i:{_NUMBER}) ?(?:%|per ?cent\b|percentage points?|[Ee]uros?\b|EUR\b|pounds\b)",
        r"level \d(?= on the standard scale)",
    ),
    "code": _any(
        rf"{_BRACKET}|[A-Z]+\d[\w.]*\w|[A-Z] \d\d\.\d\d\b",
        rf"(?:[A-Z]{{2,}}[ .-]|(?<= )[A-Z][a-z]+[ -]|No\.? |p\. )\d+{_NO_QUANTITY}[\w./:-]*",
        r"\d{5,}-\d+|\d+(?:[./-]\d+){2,}|\d+/\d+|0\d[\d ]*|\d{4}(?: \d\d\b)+",
    ),
    "number": _any(
        rf"(?:(?<= )-)?{_FIGURE}(?:(?!\w)|(?=(?:[mk]?g|[ckm]m|ml|[kM]W)\b))"
        "(?: (?:million|billion))?",
        rf"(?!one (?:of|another)\b|(?<=more than )one){_NUMBER}(?!\w)",
    ),
    "modal": _any(
        rf"(?:is|are|shall be) (?:required|obliged|{POWERS}) to\b|(?:is|are|has|have) to\b",
        r"(?:has|(?:shall )?have) the (?:power|right) to\b",
        r"(?:shall|must|should|may|can|need(?= not))(?:\b|(?=not\b))",
    ),
    "exception": _any(
        r"(?i:unless|except(?:ing)?|with the exception of|other than|save (?:where|for|as|in|that)"
        r"|by (?:way of )?(?:derogation|exception)|excluding|provided(?:, however,)? that"
        rf"|apart from|notwithstanding(?= (?:the provisions of )?{_PLACE}))\b",
        rf"(?:(?<=, )|(?<=\()|(?<=but )|(?=S))[Ss]ubject to(?= (?:the provisions of )?{_PLACE})",
    ),
    "bound": (
        r"(?i:not? (?:later|earlier|more|less|fewer|longer) than"
        r"|or (?:is |are )?not|but not|not (?:only|limited|exceeding))\b"
    ),
    "negation": r"(?:[Nn]ot|[Nn]o(?: longer)?(?= [a-z])|nor|[Nn]ever|[Nn]either|[Nn]one|Nothing)\b",
}
MENTION = re.compile(
    r"(?:(?<!\w)(?=[\w(£€$-])|(?<=can)(?=not)"
    rf"|(?=\d\d? {_MONTH})(?<=[a-z]))"  # publishers lose the space before a date
    # The commonest words open no phrase, and passing them over saves trying every pattern.
    r"(?!(?:the|to|and|in|for|be|that|which|on|this|such|it|its|from|under|any|of(?! ?\d)) )"
    + _any(*(f"(?P<{kind}>{pattern})" for kind, pattern in PATTERNS.items()))
)
# What an act's title says of dates and of other acts. Nothing marks where a title ends, so it is
# cut at the first word that may take the sentence up again.
TITLE_OPENING = re.compile(rf"\bof {_DAY} (?:on|based on|[a-z]+ing)\b")
TITLE = re.compile(
    rf"{TITLE_OPENING.pattern}"
    r"(?:(?! (?:shall|must|may|is|are|by|within|from|until|before|after|in accordance)\b"
    r"| (?:and|or|as well as) (?:[a-z]+ ){0,3}"
    rf"(?:{_PLACE} |{_EU_ACT}|Council|Commission))[^,;:.]|(?<=\(E[CU]),)*"
    rf"|\b(?:amending|repealing) (?:Council |Commission )?{_EU_ACT}"
    rf"(?:{PATTERNS['instrument']}|{_EU_NUMBER}|, | and |{_EU_ACT})+"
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
        elif scale := SCALES.get(word) or SHORT_SCALES.get(word):
            total = (total or 1) * scale
        elif total and (parts := PARTS.get(word.removesuffix("s"))):
            total /= parts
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
    count = words[: unit.start()]
    named = (TIMES.get(word) or RANKS.get(word) for word in count.split())
    number = next(filter(None, named), None) or quantity(count)
    if number and re.search("once|twice|times", count):
        number = 1 / number
    return (1 if number is None else number) * DAYS[unit[1]] * working


def minutes(words: str) -> float:
    """A time of day, from midnight."""
    hour, minute = words.split(":")
    return 60 * int(hour) + int(minute)


def moment(words: str) -> float | None:
    """A number that orders dates. Without a year, it orders them within one."""
    numbers = [int(number) for number in re.findall(r"\d+", words)]
    named = [n for n, month in enumerate(MONTHS, 1) if month in words]
    if not (numbers or named):
        return None
    if "-" in words:
        numbers.reverse()
    year = numbers.pop() if numbers and numbers[-1] > 31 else 0
    day, month = [*numbers, 0, 0][:2]
    return year * 10_000 + (named[0] if named else month) * 100 + day


def force(words: str) -> float:
    return FORCES.get(words, 1 if re.search(f"{POWERS}|power|right", words) else 3)
