"""What the stand-ins share: a loopback server that counts requests and can misbehave."""

import gzip
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit


@dataclass
class Request:
    path: str
    query: dict
    headers: dict
    kind: str = ""  # "sparql", "document", "metadata", "log", "search" or "robots"


@dataclass
class Reply:
    status: int = 200
    body: bytes = b""
    headers: dict = field(default_factory=dict)


_FIREWALL = b"<!DOCTYPE html><html><script>window.awsWafCookieDomainList = [];</script></html>"
_CANNED = {
    "202": Reply(202),
    "firewall": Reply(200, _FIREWALL),
    "300": Reply(300, b"<html><ul><li title='item'><a href='/DOC_1'>1</a></li></ul></html>"),
    "403": Reply(403, b"<html>Forbidden</html>"),
    "404": Reply(404, b"Not found"),
    "406": Reply(406, b"Not found work + language(s) [eng]"),
    "429": Reply(429, headers={"Retry-After": "1"}),
    "437": Reply(437),
    "500": Reply(500, b"Internal error"),
    "503": Reply(503, b"<html><p>Down for maintenance</p></html>"),
    "error-text": Reply(200, b"Virtuoso 37000 Error SP030: SPARQL compiler, line 1"),
    "empty": Reply(200),
    "no-law": Reply(200, b"<html><body><p>Search results</p></body></html>"),
}
FAULTS = (*_CANNED, "cut-result", "cut-body", "stall", "wrong-act")


@dataclass
class _Fault:
    name: object
    on: str
    times: float


class StandIn:
    """Use it in a `with` block. `url` is the origin to configure."""

    def __init__(self, port=0):
        self.requests = []
        self.stall_seconds = 5
        self.lock = threading.RLock()
        self._faults = []
        self._closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", port), _Handler)
        self._server.standin = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def misbehave(self, fault, on="", times=float("inf")):
        """Answer with one of FAULTS, or a Reply. `on` is a kind of request, or part of a path."""
        self._faults.append(_Fault(fault, on, times))

    def behave(self):
        self._faults.clear()

    def count(self, kind):
        return sum(request.kind == kind for request in self.requests)

    def kind_of(self, request):
        raise NotImplementedError

    def answer(self, request):
        raise NotImplementedError

    def wrong_act(self, request):
        raise NotImplementedError

    def cut_result(self, request):
        """An answer that is whole as HTTP, but not as a document."""
        reply = self.answer(request)
        return Reply(reply.status, reply.body[: len(reply.body) * 9 // 10], reply.headers)

    def serve(self, request):
        """The reply, and whether to break the connection halfway through it."""
        with self.lock:
            request.kind = self.kind_of(request)
            self.requests.append(request)
            fault = self._fault_for(request)
            if isinstance(fault, Reply):
                return fault, False
            if fault in _CANNED:
                return _CANNED[fault], False
            if fault == "wrong-act":
                return self.wrong_act(request), False
            reply = self.cut_result(request) if fault == "cut-result" else self.answer(request)
        if fault == "stall":
            self._closing.wait(self.stall_seconds)
        return reply, fault in ("cut-body", "stall")

    def _fault_for(self, request):
        for fault in self._faults:
            aimed = fault.on == request.kind or fault.on in request.path
            if fault.times > 0 and aimed and (fault.on or request.kind != "robots"):
                fault.times -= 1
                return fault.name
        return None


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        form = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        query = {name: values[0] for name, values in parse_qs(form or url.query).items()}
        request = Request(unquote(url.path), query, dict(self.headers))
        reply, cut = self.server.standin.serve(request)
        body, headers = reply.body, dict(reply.headers)
        if body and "gzip" in self.headers.get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = gzip.compress(body, 1), "gzip"
        with suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in {**headers, "Content-Length": len(body) or int(cut)}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body[: len(body) // 2] if cut else body)

    do_POST = do_GET

    def log_message(self, *_):
        pass
