import socket
import threading
import time

import pytest

from regwatch.sources.errors import BadAnswer, Refused, TooLarge, Unreachable
from regwatch.sources.http import MAX_REDIRECTS, Http
from tests.sources.conftest import EU_ACT, UK_ACT, RecordedPace, checked, client_of, publish
from tests.standins import UkStandIn
from tests.standins.server import Reply


def test_requests_say_who_is_asking(eurlex, uk):
    checked(client_of(eurlex), EU_ACT)
    checked(client_of(uk), UK_ACT)
    agents = {request.headers["User-Agent"] for request in eurlex.requests + uk.requests}
    assert [agent.partition("/")[0] for agent in agents] == ["regwatch"]


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1"])
def test_a_redirect_never_leaves_the_origin(eurlex, uk, host):
    with UkStandIn() as elsewhere:
        away = Reply(307, headers={"Location": elsewhere.url.replace("127.0.0.1", host) + "/x"})
        for standin, act in ((eurlex, EU_ACT), (uk, UK_ACT)):
            standin.misbehave(away)
            assert isinstance(checked(client_of(standin), act), BadAnswer)
    assert elsewhere.requests == []


def test_a_redirected_query_is_sent_again_to_the_origin(eurlex):
    publish(eurlex, EU_ACT, 0)
    moved = {"Location": "http://publications.europa.eu/webapi/rdf/sparql"}
    eurlex.misbehave(Reply(301, headers=moved), times=1)
    assert checked(client_of(eurlex), EU_ACT).listing


def test_redirects_are_followed_up_to_the_limit(uk):
    http, again = client_of(uk).http, Reply(307, headers={"Location": "/robots.txt"})
    uk.misbehave(again, on="robots", times=MAX_REDIRECTS)
    assert b"Crawl-delay" in http.request("/robots.txt").body
    uk.misbehave(again, on="robots", times=MAX_REDIRECTS + 1)
    with pytest.raises(BadAnswer, match="without end"):
        http.request("/robots.txt")


def test_the_size_limit_counts_unpacked_bytes(eurlex):
    http = client_of(eurlex).http
    eurlex.misbehave(Reply(200, b" " * 1_000_000))
    http.max_bytes = 1_000_000
    assert len(http.request("/").body) == 1_000_000
    http.max_bytes -= 1
    with pytest.raises(TooLarge):
        http.request("/")


@pytest.mark.parametrize(
    ("header", "wait"), [("21599", 21599), ("99999999", 6 * 3600), ("soon", 0), ("-1", 0)]
)
def test_retry_after_is_passed_on(eurlex, header, wait):
    eurlex.misbehave(Reply(429, headers={"Retry-After": header}))
    with pytest.raises(Refused) as refusal:
        client_of(eurlex).http.request("/")
    assert refusal.value.retry_after == wait


def test_a_body_that_trickles_for_ever_times_out():
    def trickle(server):
        with server.accept()[0] as connection, pytest.raises(ConnectionError):
            connection.sendall(b"HTTP/1.0 200 OK\r\n\r\n")
            while True:
                connection.sendall(b" ")
                time.sleep(0.01)

    with socket.create_server(("127.0.0.1", 0)) as server:
        thread = threading.Thread(target=trickle, args=[server], daemon=True)
        thread.start()
        origin = f"http://127.0.0.1:{server.getsockname()[1]}"
        with pytest.raises(Unreachable, match="in time"):
            Http("It", origin, (), "test", RecordedPace(), interval=0, timeout=0.2).request("/")
        thread.join()
