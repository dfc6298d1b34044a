"""Acts' identifiers: reading them as people type them, and linking back to the publisher.

An act is named by its CELEX number (32015L0849) or by its path on legislation.gov.uk
(ukpga/2018/12). The two cannot be confused, so one string names an act everywhere.
"""

import re
import unicodedata
from enum import StrEnum
from urllib.parse import quote, unquote

MAX_LENGTH = 2000
FICTIONAL_YEAR = "9999"  # the example's acts carry it, so they can never meet a real one


class InvalidIdentifier(ValueError):
    """The text names no act. The message says what would."""


class Source(StrEnum):
    EURLEX = "eu"
    UK = "uk"

    @property
    def label(self) -> str:
        return "EUR-Lex" if self is Source.EURLEX else "legislation.gov.uk"


UK_TYPES = (
    "ukpga|ukla|ukppa|asp|asc|anaw|mwa|nia|ukcm|apni|mnia|aep|aosp|aip|apgb|gbla|gbppa|"
    "uksi|ssi|wsi|nisr|nisi|nisro|uksro|ukci|ukmo|eur|eudn|eudr"
)
_UK_FROM_EU = ("eur/", "eudn/", "eudr/")
_MONARCHS = r"(?:Hen|Edw|Ric|Mar|Eliz|Ja|Cha|Will|Ann|Geo|Vict|Phil)[a-z0-9]{0,24}"

_FLAGS = re.IGNORECASE | re.ASCII
_CELEX = re.compile(
    r"(?P<sector>[0-9CE])(?P<core>\d{4}(?P<type>[A-Z]{1,2})\d{4}(?:\(\d\d\))?)"
    r"(?:R\(\d\d\))?(?:-\d{8})?",
    re.ASCII,
)
_TREATY = re.compile(r"[01](\d{4}[A-Z]{1,3}(?:\d{2,3}[A-Z]?)?(?:/[A-Z0-9]{1,4}){0,3})(?:-\d{8})?")
_CELEX_IN_URL = re.compile(
    r"(?:celex(?:numdoc)?[:/=]|uri=consleg:)\s*([0-9A-Z()/-]+?)(?:\.|[:&#?]|/?$)",
    _FLAGS,
)
_ELI = re.compile(r"(?:^|/)eli/([a-z]+)(?:_[a-z]+)?/(\d{4})/(\d{1,4})(?:$|[/?#])", _FLAGS)
_EU_CITATION = re.compile(
    r"(?:(?:commission|council|delegated|implementing) )*(?P<type>regulation|directive|decision) ?"
    r"(?P<treaty>\([a-z, ]{2,20}\)|eu|ec|eec)? ?(?P<no>no\.? ?)?(?P<a>\d{1,4}) ?/ ?(?P<b>\d{1,4})"
    r"(?:/[a-z]{2,7})?(?: of .*)?",
    _FLAGS,
)
_UK_PATH = re.compile(
    rf"/?(?:id/)?(?P<type>{UK_TYPES})[/ -]"
    rf"(?:(?P<year>\d{{4}})|(?P<monarch>{_MONARCHS})/(?P<session>\d{{1,2}}(?:-\d{{1,2}}){{0,2}}))"
    r"[/ -](?P<number>\d{1,5})(?:[/?#].*)?",
    _FLAGS,
)
_UK_CITATIONS = {
    "ukpga": re.compile(r"(?:.* act )?(\d{4}),? \(?(?:c\.?|chapter) ?(\d{1,3})\)?", _FLAGS),
    "uksi": re.compile(r"s\.? ?i\.? ?(\d{4})(?: ?/ ?| no\.? ?)(\d{1,5})", _FLAGS),
    "ssi": re.compile(r"s\.? ?s\.? ?i\.? ?(\d{4})(?: ?/ ?| no\.? ?)(\d{1,5})", _FLAGS),
}
_URL = re.compile(r"(?:https?://)?((?:[a-z0-9-]+\.)+[a-z]{2,})(?::\d+)?(/.*)", _FLAGS)
_LETTERS = {"reg": "R", "dir": "L"}
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
_WRAPPING = " <>\"'`\u2018\u2019\u201c\u201d.,;"


def parse(text: str) -> str:
    """The act named by a CELEX number, UK identifier, citation or publisher's URL.

    A version, provision or corrigendum names its act:

    >>> parse("CELEX:02015L0849-20241230"), parse("Directive (EU) 2015/849")
    ('32015L0849', '32015L0849')
    >>> parse("https://www.legislation.gov.uk/ukpga/2018/12/section/3")
    'ukpga/2018/12'
    """
    if len(text) > MAX_LENGTH:
        raise InvalidIdentifier(f"An identifier can have at most {MAX_LENGTH:,} characters.")
    typed = _tidy(text)
    if url := _URL.fullmatch(typed):
        act = _from_url(url[1].lower(), url[2])
    else:
        act = _celex(typed) or _eli(typed) or _eu_citation(typed) or _uk(typed)
    if not act:
        raise InvalidIdentifier(
            f"{typed[:80]!r} names no act. Give a CELEX number (32015L0849), a UK identifier "
            "(ukpga/2018/12), or the act's address on EUR-Lex or legislation.gov.uk."
        )
    return act


def source_of(act: str) -> Source:
    return Source.EURLEX if act[:1].isdigit() else Source.UK


def is_fictional(act: str) -> bool:
    return act[1:5] == FICTIONAL_YEAR or f"/{FICTIONAL_YEAR}/" in act


def official_url(act: str, version: str = "", provision: str = "") -> str:
    """Where a person reads it at the publisher; empty for the example's acts."""
    if is_fictional(act):
        return ""
    if source_of(act) is Source.EURLEX:
        celex = quote(version or act, safe="()/")
        page = f"https://eur-lex.europa.eu/legal-content/EN/TXT/?uri=CELEX:{celex}"
        if anchor := re.fullmatch(r"article-(\w+)", provision):
            return f"{page}#art_{anchor[1]}"
        if anchor := re.fullmatch(r"annex-(\w+)", provision):
            return f"{page}#anx_{anchor[1].upper()}"
        return page
    # Text outside numbered provisions has an id of our own making, and no page of its own.
    numbered = re.fullmatch(
        r"(?:-?(?:section|regulation|article|rule|schedule|paragraph|annex|part)"
        r"(?:-[0-9A-Z]\w*)?)+",
        provision,
    )
    steps = (act, provision.replace("-", "/") if numbered else "", version)
    return "https://www.legislation.gov.uk/" + quote("/".join(filter(None, steps)))


def credit(act: str) -> str:
    """The line that the publisher's licence asks for wherever its text is shown."""
    if is_fictional(act):
        return "A fictional act, invented to show regwatch at work. It is not law."
    if source_of(act) is Source.EURLEX:
        return (
            "© European Union, https://eur-lex.europa.eu. Consolidated texts have no legal effect."
        )
    crown = (
        "© Crown and database right. Derived from content available under the "
        "Open Government Licence v3.0 from legislation.gov.uk."
    )
    if act.startswith(_UK_FROM_EU):
        return f"{crown} EU material © European Union, re-used under Decision 2011/833/EU."
    if (made := re.match(r"uks(?:i|ro)/(\d{4})/", act)) and int(made[1]) < 1987:
        return (
            f"{crown} Some instruments of this age: Westlaw UK derived from Crown Copyright "
            "material and contributed to legislation.gov.uk."
        )
    return crown


def _tidy(text: str) -> str:
    """Undo what word processors, mail programs and address bars do to an identifier."""
    text = unicodedata.normalize("NFKC", unquote(text)).translate(_DASHES)
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    return " ".join(visible.split()).strip(_WRAPPING)


def _from_url(host: str, path: str) -> str | None:
    if f".{host}".endswith((".legislation.gov.uk", ".legislation.data.gov.uk")):
        return _uk(path.removeprefix("/cy"))
    if not host.endswith(".europa.eu"):
        return None
    if found := _CELEX_IN_URL.search(path):
        old_consolidation = re.fullmatch(r"(\d{4}[A-Z]\d{4})", found[1].upper())
        return _celex(f"0{found[1]}" if old_consolidation else found[1])
    return _eli(path)


def _celex(text: str) -> str | None:
    text = re.sub(r"^(?:CELEX(?:NUMBER|NO\.?)?|DOCUMENT):?", "", text.upper().replace(" ", ""))
    if found := _CELEX.fullmatch(text):
        sector = found["sector"]
        if sector == "0":  # a consolidation, which drops the sector of its act
            sector = "2" if found["type"] == "A" else "3"
        if sector not in "1234":
            raise InvalidIdentifier(
                f"{text} is not legislation: only CELEX sectors 1 to 4 have versions to watch."
            )
        return sector + found["core"]
    # An act's number with a digit missing must not pass for a treaty's.
    if (found := _TREATY.fullmatch(text)) and text.isascii() and (text[0] == "1" or "/" in text):
        return f"1{found[1]}"
    return None


def _eli(text: str) -> str | None:
    found = _ELI.search(text)
    return _numbered(found[1], int(found[2]), int(found[3])) if found else None


def _eu_citation(text: str) -> str | None:
    found = _EU_CITATION.fullmatch(text)
    if not found:
        return None
    kind, year, number = found["type"][:3].lower(), int(found["a"]), int(found["b"])
    # Regulations were cited number first until 2015, and with "No", which people leave out.
    before_lisbon = re.search(r"\bee?c\b", found["treaty"] or "", _FLAGS)
    year_first = 2015 <= year <= 2099 and not before_lisbon and not found["no"]
    if kind == "reg" and not year_first:
        year, number = number, year
    if 52 <= year < 100:
        year += 1900
    return _numbered(kind, year, number) if 1952 <= year <= 2099 else None


def _numbered(kind: str, year: int, number: int) -> str:
    if kind.lower() not in _LETTERS:
        # A decision's CELEX number is often not its own number: a guess could watch another act.
        raise InvalidIdentifier(
            "Only a regulation or directive can be found from its number. "
            "Give this act's CELEX number, which EUR-Lex shows above its title."
        )
    return f"3{year:04}{_LETTERS[kind.lower()]}{number:04}"


def _uk(text: str) -> str | None:
    if found := _UK_PATH.fullmatch(text):
        when = found["year"]
        if not when:
            monarch = found["monarch"]
            when = f"{monarch[0].upper()}{monarch[1:]}/{found['session']}"
        return f"{found['type'].lower()}/{when}/{int(found['number'])}"
    for kind, citation in _UK_CITATIONS.items():
        if found := citation.fullmatch(text):
            return f"{kind}/{found[1]}/{int(found[2])}"
    return None
