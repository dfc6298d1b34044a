"""legislation.gov.uk: CLML with version links, the Publication Log, and search."""

import re
from collections import defaultdict
from datetime import UTC, datetime
from xml.sax.saxutils import escape

from tests.standins.invented import SITE, clml
from tests.standins.server import Reply, StandIn

PAGE = 20
_HAS_VERSION = "http://purl.org/dc/terms/hasVersion"
_LINKS = re.compile(rb'<atom:link [^>]*rel="%b"[^>]*/>' % _HAS_VERSION.encode())
_FEED = (
    '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:dc="http://purl.org/dc/elements/1.1/" '
    f'xmlns:leg="{SITE}/namespaces/legislation" xmlns:ukm="{SITE}/namespaces/metadata" '
    f'xmlns:pbl="{SITE}/namespaces/publication-log">{{}}</feed>'
)


class UkStandIn(StandIn):
    def __init__(self, port=0):
        super().__init__(port)
        self.crawl_delay = 0
        self.aliases = {}  # an act's other name, which redirects to its own
        self.cached = {}  # by act: the only versions that its links show, as if an hour old
        self._texts = defaultdict(dict)
        self._effects = {}
        self._log = []
        self._items = []

    def publish(self, act, version, text, logged=True):
        """Add a version, or re-issue it. `logged=False` leaves a gap in the log."""
        with self.lock:
            again = str(version in self._texts[act]).lower()
            self._texts[act][version] = text
            if logged:
                self.log(
                    act,
                    "<pbl:ContentType>legislation</pbl:ContentType><pbl:Format>xml</pbl:Format>"
                    f"<pbl:Republished>{again}</pbl:Republished><dc:language>en</dc:language>"
                    f"<pbl:Document>{SITE}/{act}/{version}</pbl:Document>",
                )

    def withdraw(self, act, version):
        del self._texts[act][version]

    def publish_corpus(self, corpus, act, *versions):
        for version in versions:
            file = corpus / "uk/clml" / act.replace("/", "-") / f"{version}.xml"
            self.publish(act, version, file.read_bytes())

    def set_effects(self, act, *effects):
        """The unapplied effects, each as (instrument, section number or None for all, date)."""
        with self.lock:
            self._effects[act] = "".join(_effect(*effect) for effect in effects)
            self.log(
                act,
                "<pbl:ContentType>changes</pbl:ContentType><pbl:Direction>affected</pbl:Direction>",
            )

    def add_item(self, act, title, made):
        """An item that searches find."""
        self._items.insert(0, (act, title, made))

    def log(self, act, fields, at=None):
        entry = (
            f"<entry><dc:identifier>{SITE}/id/{act}</dc:identifier>"
            f"<updated>{at or datetime.now(UTC).isoformat()}</updated>"
            f"<pbl:Event>published</pbl:Event>{fields}</entry>"
        )
        self._log.insert(0, (act, entry))

    def kind_of(self, request):
        kinds = {"robots.txt": "robots", "update": "log", "all": "search"}
        rest = "metadata" if re.search("/(resources|contents)/", request.path) else "document"
        return kinds.get(request.path.split("/")[1], rest)

    def answer(self, request):
        if request.headers.get("User-Agent", "python").lower().startswith("python"):
            return Reply(403, b"<html>Anonymous clients are refused</html>")
        if request.kind == "robots":
            return Reply(200, f"User-agent: *\nCrawl-delay: {self.crawl_delay}\n".encode())
        if request.kind == "log":
            return self._log_page(request)
        if request.kind == "search":
            return self._search(request.query.get("title", ""))
        path = request.path.removesuffix("/data.xml").strip("/")
        if request.kind == "metadata":
            return self._metadata(path.rpartition("/")[0])
        return self._document(path)

    def wrong_act(self, request):
        return Reply(200, clml("ukpga/2001/99", "2020-01-08", ["A baker must weigh each loaf."]))

    def _metadata(self, act):
        reply = self._document(act)
        if reply.status == 307:
            reply = self._document(f"{act}/enacted")
        if reply.status != 200:
            return Reply(404)
        head, end, _ = reply.body.partition(b"</ukm:Metadata>")
        return Reply(200, head + end + b"</Legislation>")

    def _document(self, path):
        act, version = re.fullmatch(r"(.*?)(?:/(enacted|made|adopted|\d{4}-..-..))?", path).groups()
        if act in self.aliases:
            moved = path.replace(act, self.aliases[act])
            return Reply(301, headers={"Location": f"{SITE}/{moved}/data.xml"})
        texts = self._texts.get(act, {})
        original = [name for name in texts if name.isalpha()]
        shown = [name for name in texts if name in self.cached.get(act, texts)]
        if version is None:
            dated = sorted(name for name in shown if not name.isalpha())
            if original and not dated:
                return Reply(307, headers={"Location": f"/{act}/{original[0]}/data.xml"})
        else:  # a date is answered with the version in force on it
            dated = sorted(name for name in texts if not name.isalpha() and name <= version)
        served = original if version and version.isalpha() else dated[-1:]
        if not served:
            return Reply(404, b"<html>Page not found</html>")
        names = [name for name in shown if name not in original or name != served[0]]
        links = "".join(
            f'<atom:link rel="{_HAS_VERSION}" href="{SITE}/{act}/{name}" title="{name}"/>'
            for name in names + ["current"] * bool(version and names)
        )
        text = _LINKS.sub(b"", texts[served[0]])
        text = text.replace(b"</ukm:Metadata>", f"{links}</ukm:Metadata>".encode(), 1)
        if effects := self._effects.get(act):
            end = "</ukm:PrimaryMetadata>"
            effects = f"<ukm:UnappliedEffects>{effects}</ukm:UnappliedEffects>{end}"
            text = text.replace(end.encode(), effects.encode(), 1)
        return Reply(200, text, {"Content-Type": "application/xml"})

    def _log_page(self, request):
        act = request.path.removeprefix("/update/").removesuffix("data.feed").strip("/")
        entries = [entry for about, entry in self._log if act in ("", about)]
        page = int(request.query.get("page", 1))
        more = max(-1, (len(entries) - 1) // PAGE + 1 - page) if entries else 0
        malformed = f"{SITE}{request.path}?sort=date&amp;sortorder=descending?page={page + 1}"
        head = f'<link rel="next" href="{malformed}"/>' * (more > 0)
        head += f"<leg:morePages>{more}</leg:morePages>"
        return Reply(
            200, _FEED.format(head + "".join(entries[PAGE * (page - 1) :][:PAGE])).encode()
        )

    def _search(self, words):
        entries = [
            f"<entry><id>{SITE}/id/{act}</id><title>{escape(title)}</title>"
            f'<ukm:CreationDate Date="{made}"/></entry>'
            for act, title, made in self._items
            if all(word in title.lower() for word in words.lower().split())
        ]
        return Reply(200, _FEED.format("".join(entries)).encode())


def _effect(instrument, section, starts):
    kind, cited = ("words substituted", f"s. {section}(1)") if section else ("repealed", "Act")
    return (
        f'<ukm:UnappliedEffect Type="{kind}" RequiresApplied="true" AffectedProvisions="{cited}" '
        f'AffectingURI="{SITE}/id/{instrument}"><ukm:AffectedProvisions>'
        + (f'<ukm:Section Ref="section-{section}-1">{cited}</ukm:Section>' if section else cited)
        + "</ukm:AffectedProvisions><ukm:AffectingTitle>Zoos (Amendment) Order</ukm:AffectingTitle>"
        '<ukm:InForceDates><ukm:InForce Applied="false" Prospective="true"/>'
        + (f'<ukm:InForce Date="{starts}" Qualification="wholly in force"/>' if starts else "")
        + "</ukm:InForceDates></ukm:UnappliedEffect>"
    )
