"""From rows of SPARQL results to an act's versions and notices."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from hashlib import blake2b

from regwatch.sources.bodies import day
from regwatch.sources.contract import ListedVersion, Notice, NoticeKind, Place
from regwatch.sources.eurlex import queries
from regwatch.sources.eurlex.sparql import Row

_KINDS = {
    queries.AMENDS: NoticeKind.AMENDMENT,
    queries.CORRECTS: NoticeKind.CORRIGENDUM,
    queries.REPEALS: NoticeKind.REPEAL,
    queries.IMPLICITLY_REPEALS: NoticeKind.REPEAL,
}
_DIVISIONS = {
    "AR": "Article",
    "AN": "Annex",
    "PRT": "Part",
    "TIS": "Title",
    "CHA": "Chapter",
    "SCT": "Section",
    "ALN": "subparagraph",
    "PO": "point",
    "APP": "Appendix",
    "TAB": "table",
}
_IN_BRACKETS = ("PA", "PTA", "PTI")


def grouped(rows: Iterable[Row], variable: str) -> defaultdict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row.get(variable, "")].append(row)
    return groups


def digest(rows: Iterable[Row]) -> str:
    lines = sorted({repr(sorted(row.items())) for row in rows})
    return blake2b("".join(lines).encode(), digest_size=12).hexdigest()


def versions(act: str, original: list[Row], family: list[Row]) -> tuple[ListedVersion, ...]:
    first = ListedVersion(
        act,
        published=day(original[0].get("adopted")),
        stamp=_stamp(original),
        promised=_in_english(original),
    )
    # A corrigendum is folded into versions that already exist, so it is a reason to look again.
    corrigenda = [{"key": row["key"]} for row in family if row["relation"] == queries.CORRECTS]
    # "Consolidates" also leads here from the consolidations of acts that this one amended.
    own = re.compile(rf"0{re.escape(act[1:])}-(\d{{8}})")
    listed = [first] + [
        ListedVersion(celex, dated, stamp=_stamp(rows), promised=_in_english(rows))
        for celex, rows in sorted(grouped(family, "key").items())
        if (found := own.fullmatch(celex)) and (dated := day(found[1]))
    ]
    if corrigenda:
        newest = max((n for n, version in enumerate(listed) if version.promised), default=-1)
        listed[newest] = replace(listed[newest], stamp=listed[newest].stamp + digest(corrigenda))
    return tuple(listed)


def notices(
    original: list[Row], family: list[Row], instruments: dict[str, list[Row]], effects: list[Row]
) -> tuple[Notice, ...]:
    annotations = grouped(effects, "key")
    found = []
    links = {(row["key"], _KINDS[row["relation"]]) for row in family if row["relation"] in _KINDS}
    for instrument, kind in sorted(links):
        about = instruments.get(instrument) or [{}]
        # An instrument has several such dates, for they include those it applies from.
        usual = min(filter(None, (day(row.get("in_force")) for row in about)), default=None)
        if kind is NoticeKind.REPEAL:
            usual = _day_after(day(original[0].get("ends")))
        by_date: dict[date | None, set[Place]] = defaultdict(set)
        for row in annotations[instrument]:
            if _KINDS[row["relation"]] is kind:
                by_date[day(row.get("starts")) or usual].update(_place(row.get("location", "")))
        for applies_from, places in (by_date or {usual: set()}).items():
            # To repeal some provisions is to amend the act.
            partly = kind is NoticeKind.REPEAL and places
            found.append(
                Notice(
                    NoticeKind.AMENDMENT if partly else kind,
                    instrument,
                    about[0].get("title", ""),
                    day(about[0].get("adopted")),
                    applies_from,
                    tuple(sorted(places)),
                )
            )
    return tuple(found)


def _stamp(rows: list[Row]) -> str:
    return digest({key: row.get(key, "") for key in ("modified", "expression")} for row in rows)


def _in_english(rows: list[Row]) -> bool:
    return any("expression" in row for row in rows)


def _day_after(last: date | None) -> date | None:
    return date.fromordinal(last.toordinal() + 1) if last else None


def _place(location: str) -> list[Place]:
    """Reads "{AR|uri} 34 {PA|uri} 1" as Article 34(1)."""
    steps = [
        (code, number.strip()) for code, number in re.findall(r"\{(\w+)[^}]*\}([^{]*)", location)
    ]
    citation = ""
    for code, number in steps:
        if code in _IN_BRACKETS and number:
            citation += f"({number.strip('()')})"
        elif code in _DIVISIONS:
            citation += f", {_DIVISIONS[code]} {number}".rstrip()
    if not citation:
        return []
    code, number = steps[0]
    provision = f"{_DIVISIONS[code]} {number}" if code in ("AR", "AN") else ""
    return [Place("-".join(provision.lower().split()), citation.removeprefix(", "))]
