"""Running a query on Cellar's Virtuoso, which can cut a result short and still report success."""

from email.message import Message
from io import BytesIO
from typing import Any
from urllib.response import addinfourl

from SPARQLWrapper import JSON, POST, SPARQLWrapper

from regwatch.sources.errors import BadAnswer, NotFound, Transient
from regwatch.sources.http import Http

PATH = "/webapi/rdf/sparql"
type Row = dict[str, str]

_PREFIXES = """\
PREFIX cdm: <http://publications.europa.eu/ontology/cdm#>
PREFIX note: <http://publications.europa.eu/ontology/annotation#>
PREFIX owl: <http://www.w3.org/2002/07/owl#>
PREFIX skos: <http://www.w3.org/2004/02/skos/core#>
PREFIX xsd: <http://www.w3.org/2001/XMLSchema#>
"""


class _Endpoint(SPARQLWrapper):
    """SPARQLWrapper on our transport: its own follows redirects to any host, without limits."""

    def __init__(self, http: Http) -> None:
        super().__init__(http.origin.rstrip("/") + PATH, returnFormat=JSON, agent=http.user_agent)
        self.setMethod(POST)
        self.setOnlyConneg(True)
        self.http = http
        self.was_cut = False

    def _query(self) -> tuple[Any, str]:
        request = self._createRequest()
        assert isinstance(request.data, bytes)
        answer = self.http.request(PATH, dict(request.header_items()), request.data)
        if "X-SQL-State" in answer.headers:
            raise Transient("EUR-Lex ran out of time, and sent only part of its answer.")
        self.was_cut = "X-SPARQL-MaxRows" in answer.headers
        headers = Message()
        headers["content-type"] = "application/sparql-results+json"
        return addinfourl(BytesIO(answer.body), headers, answer.url), JSON


def select(http: Http, query: str) -> list[Row]:
    """The rows of a query that sets its own small LIMIT."""
    return _run(http, query)[0]


def select_all(http: Http, variables: str, pattern: str) -> list[Row]:
    """Every row of a pattern that binds ?celex, paged by that key since OFFSET fails on Cellar."""
    rows: list[Row] = []
    start = ""
    while True:
        page, was_cut = _run(
            http,
            f"SELECT DISTINCT (STR(?celex) AS ?key) {variables} WHERE {{\n{pattern}\n"
            + (f"FILTER(STR(?celex) >= STR({literal(start)}))" if start else "")
            + "} ORDER BY ?key",
        )
        if not was_cut:
            return rows + page
        # The cut may have fallen among the rows of one key, so that key is asked for again.
        last = page[-1].get("key", "") if page else ""
        if last <= start:
            raise BadAnswer("EUR-Lex cut its answer short.")
        rows += [row for row in page if row.get("key") != last]
        start = last


def literal(text: str) -> str:
    """Typed, because on Cellar a plain literal silently matches nothing."""
    escaped = " ".join(text.split()).replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"^^xsd:string'


def _run(http: Http, query: str) -> tuple[list[Row], bool]:
    endpoint = _Endpoint(http)
    endpoint.setQuery(_PREFIXES + query)
    try:
        answer = endpoint.query()
        with answer.response:
            result: Any = answer.convert()
        rows = [
            {name: " ".join(cell["value"].split()) for name, cell in binding.items()}
            for binding in result["results"]["bindings"]
        ]
    except NotFound as error:
        raise BadAnswer(f"There is no SPARQL service at {http.origin}.") from error
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise BadAnswer("EUR-Lex sent something other than the query's result.") from error
    return rows, endpoint.was_cut
