"""The EUR-Lex stand-in with its queries answered by Virtuoso, which is what Cellar runs."""

import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import requests

from tests.standins.eurlex import EurLexStandIn
from tests.standins.server import Reply

INSTALLED = bool(shutil.which("virtuoso-t") and shutil.which("isql-vt"))
MAX_ROWS = 50  # low, so that tests meet the cap
GRAPH = "http://publications.europa.eu/graph"

_SETTINGS = """
[Database]
DatabaseFile = virtuoso.db
ErrorLogFile = virtuoso.log
TransactionFile = virtuoso.trx
xa_persistent_file = virtuoso.pxa
[Parameters]
ServerPort = 127.0.0.1:{sql}
DisableUnixSocket = 1
DirsAllowed = .
NumberOfBuffers = 5000
[HTTPServer]
ServerPort = 127.0.0.1:{http}
ServerRoot = .
[SPARQL]
ResultSetMaxRows = {rows}
"""


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def running(folder):
    """Yields what VirtuosoStandIn needs."""
    sql, http = _free_port(), _free_port()
    (folder / "virtuoso.ini").write_text(_SETTINGS.format(sql=sql, http=http, rows=MAX_ROWS))
    server = subprocess.Popen(["virtuoso-t", "+foreground"], cwd=folder, stderr=subprocess.PIPE)
    try:
        assert any(b"Server online" in line and b"HTTP" not in line for line in server.stderr)
        time.sleep(0.2)
        yield folder, sql, http
    finally:
        server.kill()
        server.communicate()


class VirtuosoStandIn(EurLexStandIn):
    def __init__(self, folder, sql, http):
        super().__init__()
        self._folder, self._sql, self._http = folder, sql, http
        self._loaded = None

    def _query(self, query, max_rows):
        if (graph := self.graph()) != self._loaded:
            self._load(graph)
        answer = requests.post(
            f"http://127.0.0.1:{self._http}/sparql",
            {"query": query},
            headers={"Accept": "application/sparql-results+json"},
            timeout=30,
        )
        flags = {name: value for name, value in answer.headers.items() if name.startswith("X-")}
        return Reply(answer.status_code, answer.content, flags)

    def _load(self, graph):
        (self._folder / "graph.ttl").write_text(graph, encoding="utf-8")
        script = (
            f"SPARQL CLEAR GRAPH <{GRAPH}>; "
            f"DB.DBA.TTLP(file_to_string_output('graph.ttl'), '', '{GRAPH}');"
        )
        # dba is the account of the throw-away database that `running` has just created.
        command = ["isql-vt", f"127.0.0.1:{self._sql}", "dba", "dba", f"exec={script}"]
        done = subprocess.run(command, capture_output=True, text=True, check=True, timeout=60)
        assert "Error" not in done.stdout + done.stderr, done.stdout + done.stderr
        self._loaded = graph
