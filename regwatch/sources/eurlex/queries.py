"""The SPARQL that regwatch sends.

Relations are asked from the other work towards the act: their inverses are not in the store.
"""

import re
from collections.abc import Iterable

from regwatch.sources.contract import Search
from regwatch.sources.eurlex.sparql import literal

CDM = "http://publications.europa.eu/ontology/cdm#"
# Clients rely on either link, and nothing promises that a consolidation has both.
CONSOLIDATES = (
    f"{CDM}act_consolidated_consolidates_resource_legal",
    f"{CDM}act_consolidated_based_on_resource_legal",
)
AMENDS = f"{CDM}resource_legal_amends_resource_legal"
CORRECTS = f"{CDM}resource_legal_corrects_resource_legal"
REPEALS = f"{CDM}resource_legal_repeals_resource_legal"
IMPLICITLY_REPEALS = f"{CDM}resource_legal_implicitly_repeals_resource_legal"

_ENGLISH = "<http://publications.europa.eu/resource/authority/language/ENG>"
_MODIFIED = "<http://publications.europa.eu/ontology/cdm/cmr#lastModificationDate>"
# In full, because Cellar has been seen to misread a prefixed name with a hyphen.
_IN_FORCE_FROM = f"<{CDM}resource_legal_date_entry-into-force>"
_END_OF_VALIDITY = f"<{CDM}resource_legal_date_end-of-validity>"
_TITLE = (
    "?expression cdm:expression_belongs_to_work ?work ; "
    f"cdm:expression_uses_language {_ENGLISH} ; cdm:expression_title ?title ."
)


def _acts(acts: Iterable[str]) -> str:
    return (
        f"VALUES ?act {{ {' '.join(map(literal, acts))} }}\n"
        "?base cdm:resource_legal_id_celex ?act ."
    )


def _related(*relations: str) -> str:
    return (
        f"VALUES ?relation {{ {' '.join(f'<{relation}>' for relation in relations)} }}\n"
        "?work ?relation ?base ; cdm:resource_legal_id_celex ?celex ."
    )


def originals(acts: Iterable[str]) -> tuple[str, str]:
    return (
        "?adopted ?modified ?ends ?expression ?title",
        f"""VALUES ?celex {{ {" ".join(map(literal, acts))} }}
        ?work cdm:resource_legal_id_celex ?celex .
        OPTIONAL {{ ?work cdm:work_date_document ?adopted }}
        OPTIONAL {{ ?work {_MODIFIED} ?modified }}
        OPTIONAL {{ ?work {_END_OF_VALIDITY} ?ends }}
        OPTIONAL {{ ?expression cdm:expression_belongs_to_work ?work ;
                      cdm:expression_uses_language {_ENGLISH} .
                    OPTIONAL {{ ?expression cdm:expression_title ?title }} }}""",
    )


def family(acts: Iterable[str]) -> tuple[str, str]:
    """The works that consolidate, amend, correct or repeal each act."""
    return (
        "?act ?relation ?modified ?expression",
        f"""{_acts(acts)}
        {_related(*CONSOLIDATES, AMENDS, CORRECTS, REPEALS, IMPLICITLY_REPEALS)}
        OPTIONAL {{ ?work {_MODIFIED} ?modified }}
        OPTIONAL {{ ?expression cdm:expression_belongs_to_work ?work ;
                      cdm:expression_uses_language {_ENGLISH} }}""",
    )


def instruments(acts: Iterable[str]) -> tuple[str, str]:
    """The titles and dates of the instruments that do something to each act."""
    return (
        "?title ?adopted ?in_force",
        f"""{_acts(acts)}
        {_related(AMENDS, CORRECTS, REPEALS, IMPLICITLY_REPEALS)}
        OPTIONAL {{ ?work cdm:work_date_document ?adopted }}
        OPTIONAL {{ ?work {_IN_FORCE_FROM} ?in_force }}
        OPTIONAL {{ {_TITLE} }}""",
    )


def effects(acts: Iterable[str]) -> tuple[str, str]:
    """Where and from when, as the annotations on each link say."""
    return (
        "?act ?relation ?location ?starts",
        f"""{_acts(acts)}
        {_related(AMENDS, REPEALS, IMPLICITLY_REPEALS)}
        ?axiom owl:annotatedSource ?work ; owl:annotatedTarget ?base ;
               owl:annotatedProperty ?relation .
        OPTIONAL {{ ?axiom note:reference_to_modified_location ?location }}
        OPTIONAL {{ ?axiom note:start_of_validity ?starts }}""",
    )


def matching(search: Search, limit: int) -> str:
    conditions = []
    if search.under:
        conditions.append(
            f"""?base cdm:resource_legal_id_celex {literal(search.under)} .
            {{ ?work cdm:resource_legal_based_on_resource_legal ?base }}
            UNION {{ ?work cdm:resource_legal_completes_resource_legal ?base }}"""
        )
    if search.subject:
        conditions.append(
            f"{concept(search.subject)} ?work cdm:work_is_about_concept_eurovoc ?concept ."
        )
    # Cellar turns other characters into "?", so the client matches those itself.
    filters = [
        f"FILTER(CONTAINS(LCASE(STR(?title)), {literal(run)}))"
        for run in re.findall(r"[a-z0-9/]+", search.words.lower())
    ]
    if search.since:
        filters.append(f'FILTER(?adopted >= "{search.since}"^^xsd:date)')
    return f"""SELECT DISTINCT ?celex ?title ?adopted WHERE {{
        {" ".join(conditions)}
        ?work cdm:resource_legal_id_celex ?celex ; cdm:work_date_document ?adopted .
        {_TITLE if search.words else f"OPTIONAL {{ {_TITLE} }}"}
        FILTER(STRSTARTS(STR(?celex), "3") && !CONTAINS(STR(?celex), "R("))
        {" ".join(filters)}
    }} ORDER BY DESC(?adopted) LIMIT {limit}"""


def concept(subject: str) -> str:
    """Binds ?concept to a EuroVoc concept, given by number, address or English name."""
    if number := re.fullmatch(r"(?:https?://eurovoc\.europa\.eu/)?(\d+|c_[0-9a-f]{8})", subject):
        return f"VALUES ?concept {{ <http://eurovoc.europa.eu/{number[1]}> }}"
    spellings = dict.fromkeys((subject, subject.lower(), subject.capitalize(), subject.title()))
    names = " ".join(literal(name).removesuffix("^^xsd:string") + "@en" for name in spellings)
    return f"VALUES ?name {{ {names} }} ?concept skos:prefLabel ?name ."


def subject_in_use(subject: str) -> str:
    return (
        f"SELECT ?work WHERE {{ {concept(subject)} "
        "?work cdm:work_is_about_concept_eurovoc ?concept } LIMIT 1"
    )
