"""Full-text matching, on either database. The `search_index` migration makes the index."""

import re
from collections.abc import Sequence

from django.db import connection
from django.db.models.expressions import RawSQL

Phrase = Sequence[str]

_WORD = re.compile(r"[^\W_]+")
_TERM = re.compile(r'["“”„]([^"“”„]*)["“”„]|([^\s"“”„]+)')


def phrases(query: str) -> list[Phrase]:
    """What is in quotation marks stays together, as do the parts of "2015/849"."""
    found = (_WORD.findall(quoted or bare) for quoted, bare in _TERM.findall(query))
    return [words for words in found if words]


def statements_matching(wanted: Sequence[Phrase]) -> RawSQL:
    """A subquery for the ids of statements that hold every phrase, in any form of its words."""
    terms = [" ".join(words) for words in wanted]
    if connection.vendor == "postgresql":
        each = "phraseto_tsquery('regwatch', regwatch_plain(%s))"
        query = " && ".join([each] * len(terms))
        return RawSQL(f"SELECT id FROM acts_statement WHERE words @@ ({query})", terms)
    query = " ".join(f'"{term}"' for term in terms)
    return RawSQL("SELECT rowid FROM statement_search WHERE statement_search MATCH %s", [query])
