"""Cellar: SPARQL answered by a real engine over a graph shaped like the real one, and texts."""

import csv
import io
import json
import re
import zipfile
from datetime import UTC, datetime

import pyoxigraph

from tests.standins.invented import formex
from tests.standins.server import Reply, StandIn

RESOURCE = "http://publications.europa.eu/resource"
PREFIXES = """
@prefix cdm: <http://publications.europa.eu/ontology/cdm#> .
@prefix cmr: <http://publications.europa.eu/ontology/cdm/cmr#> .
@prefix note: <http://publications.europa.eu/ontology/annotation#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""
CONSOLIDATES = "cdm:act_consolidated_consolidates_resource_legal"
_UNTYPED_CELEX = re.compile(r'"\d{5}[A-Z]\d{4}[^"]*"(?!\^\^xsd:string)')


def _work(celex):
    return f"<{RESOURCE}/cellar/{celex.encode().hex()}>"


def _zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


class EurLexStandIn(StandIn):
    def __init__(self, port=0):
        super().__init__(port)
        self.max_rows = None  # Virtuoso's cap, at which it cuts a result and reports success
        self.turtle = {}  # the graph, in pieces that can be replaced
        self._texts = {}
        self._store = None

    def publish(self, act, version, text=None, html=None, title="Regulation on zoos"):
        """List a version, or re-issue it. With neither Formex nor HTML, it has no English text."""
        with self.lock:
            if text and not text.startswith(b"PK"):
                text = _zipped({"act.xml": text})
            self._texts[version] = {"formex": text, "html": html}
            if act not in self.turtle:
                self.add_work(act, title, english=False)
            self.add_work(version, title, english=bool(text or html))
            if version != act:
                day = f"{version[-8:-4]}-{version[-4:-2]}-{version[-2:]}"
                # As on Cellar, the link also comes from a production layer and another act's text.
                other = f"02001R0999-{version[-8:]}"
                self._say(
                    f"consolidation {version}",
                    f"""{_work(version)} {CONSOLIDATES} {_work(act)} ;
                        cdm:act_consolidated_based_on_resource_legal {_work(act)} ;
                        cdm:act_consolidated_date "{day}"^^xsd:date .
                    {_work(version + "_0000010")} {CONSOLIDATES} {_work(act)} .
                    {_work(other)} {CONSOLIDATES} {_work(act)} ;
                        cdm:resource_legal_id_celex "{other}"^^xsd:string .""",
                )

    def publish_corpus(self, corpus, act, up_to="99999999"):
        """Every version in the corpus's list that is dated up to `up_to`, and not yet published."""
        folder = corpus / "eu/acts" / act
        with (corpus / "eu/derived/versions.tsv").open(encoding="utf-8") as table:
            rows = [r for r in csv.DictReader(table, delimiter="\t") if r["base_celex"] == act]
        for row in rows:
            version = row["celex"]
            if version in self._texts or (version != act and version[-8:] > up_to[-8:]):
                continue
            members = {file.name: file.read_bytes() for file in folder.glob(f"{version}.fmx4/*")}
            html = next((file.read_bytes() for file in folder.glob(f"{version}.*html")), None)
            text = _zipped(members) if members else None
            self.publish(act, version, text, html, row["english_title"])

    def add_work(self, celex, title, adopted="2019-12-02", english=True, subject=None, under=None):
        """`subject` is a EuroVoc (number, name); `under` is the act that it is based on."""
        work = _work(celex)
        turtle = f"""{work} cdm:resource_legal_id_celex "{celex}"^^xsd:string ;
            cdm:work_date_document "{adopted}"^^xsd:date ;
            cmr:lastModificationDate "{datetime.now(UTC).isoformat()}"^^xsd:dateTime ."""
        for language in ["FRA", "ENG"] if english else ["FRA"]:
            words = json.dumps(title if language == "ENG" else "Règlement", ensure_ascii=False)
            turtle += f""" {work[:-1]}.{language}> cdm:expression_belongs_to_work {work} ;
                cdm:expression_uses_language <{RESOURCE}/authority/language/{language}> ;
                cdm:expression_title {words} ."""
        if subject:
            concept = f"<http://eurovoc.europa.eu/{subject[0]}>"
            turtle += f""" {work} cdm:work_is_about_concept_eurovoc {concept} .
                {concept} skos:prefLabel "{subject[1]}"@en ."""
        if under:
            turtle += f" {work} cdm:resource_legal_based_on_resource_legal {_work(under)} ."
        self._say(celex, turtle)

    def relate(self, instrument, verb, act, adopted="2019-12-02", starts=None, places=()):
        """`verb` is amends, corrects or repeals; a place is written "AR 34 PA 1"."""
        relation = f"cdm:resource_legal_{verb}_resource_legal"
        turtle = f"{_work(instrument)} {relation} {_work(act)} ."
        for place in places or ([""] if starts else []):
            coded = re.sub(
                r"\b(A[RN]|P[AO]|PTA) ", rf"{{\1|{RESOURCE}/authority/fd_370/\1}} ", place
            )
            turtle += f""" [] a owl:Axiom ; owl:annotatedSource {_work(instrument)} ;
                owl:annotatedProperty {relation} ; owl:annotatedTarget {_work(act)} ;
                {f'note:reference_to_modified_location "{coded}" ;' if place else ""}
                {f'note:start_of_validity "{starts}" ;' if starts else ""} ."""
        with self.lock:
            self.add_work(instrument, f"Instrument that {verb} {act}", adopted)
            self._say(f"{instrument} {verb} {act} {starts}", turtle)

    def graph(self):
        return PREFIXES + "\n".join(self.turtle.values())

    def kind_of(self, request):
        return "sparql" if request.path == "/webapi/rdf/sparql" else "document"

    def answer(self, request):
        if request.kind == "sparql":
            return self._query(request.query["query"], self.max_rows)
        if request.path.startswith("/resource/cellar/"):
            name, format = request.path.split("/")[3:5]
            return Reply(200, self._texts[bytes.fromhex(name).decode()][format])
        version = request.path.removeprefix("/resource/celex/")
        if request.headers.get("Accept-Language") != "eng":
            return Reply(400, b"Invalid content type CONTENT_STREAM for WORK without language")
        texts = self._texts.get(version)
        if texts and not any(texts.values()):
            return Reply(406, b"Not found work + language(s) [eng]")
        accept = request.headers.get("Accept", "")
        format = (
            "formex" if accept == "application/zip;mtype=fmx4" else "html" * ("xhtml" in accept)
        )
        if not (texts and texts.get(format)):
            return Reply(404, b"Resource not found")
        return Reply(303, headers={"Location": f"{_work(version)[1:-1]}/{format}"})

    def wrong_act(self, request):
        other = formex("32001R0999", "02001R0999-20200108", ["A baker shall weigh each loaf."])
        return Reply(200, _zipped({"act.xml": other}))

    def cut_result(self, request):
        if request.kind == "sparql":
            return self._query(request.query["query"], 0)
        return super().cut_result(request)

    def _say(self, key, turtle):
        with self.lock:
            self.turtle[key] = turtle
            self._store = None

    def _query(self, query, max_rows):
        if self._store is None:
            self._store = pyoxigraph.Store()
            self._store.load(self.graph(), pyoxigraph.RdfFormat.TURTLE)
        # This engine takes plain and typed strings alike; Cellar's does not.
        query = _UNTYPED_CELEX.sub('"no match"', query)
        solutions = self._store.query(query)
        result = json.loads(solutions.serialize(format=pyoxigraph.QueryResultsFormat.JSON))
        headers = {"Content-Type": "application/sparql-results+json"}
        if max_rows is not None and len(result["results"]["bindings"]) >= max_rows:
            del result["results"]["bindings"][max_rows:]
            headers["X-SPARQL-MaxRows"] = max_rows
        return Reply(200, b"\n" + json.dumps(result).encode(), headers)
