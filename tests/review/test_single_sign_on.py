"""OpenID Connect, against a provider on loopback."""

import json
import runpy
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from unittest import mock
from urllib.parse import parse_qs, urlsplit

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import rsa
from django.test import Client
from django.urls import reverse

from regwatch.accounts.links import add_person
from regwatch.accounts.models import User
from regwatch.settings import people
from tests.conftest import PASSWORD
from tests.review.test_people import sign_in, who

pytestmark = pytest.mark.django_db

KEY = rsa.generate_private_key(65537, 2048)


class Provider(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path.startswith("/authorize?"):
            query = parse_qs(urlsplit(self.path).query)
            self.send_response(302)
            self.send_header(
                "Location", f"{query['redirect_uri'][0]}?code=c&state={query['state'][0]}"
            )
            return self.end_headers()
        url, claims = self.server.url, self.server.claims
        token = claims | {
            "iss": url,
            "aud": "regwatch",
            "exp": time.time() + 60,
            "iat": time.time(),
        }
        key = jwt.algorithms.RSAAlgorithm.to_jwk(KEY.public_key(), as_dict=True) | {"kid": "1"}
        answers = {
            "/.well-known/openid-configuration": {
                "issuer": url,
                "authorization_endpoint": f"{url}/authorize",
                "token_endpoint": f"{url}/token",
                "userinfo_endpoint": f"{url}/userinfo",
                "jwks_uri": f"{url}/keys",
            },
            "/token": {
                "access_token": "a",
                "id_token": jwt.encode(token, jwt.Key.load(KEY, "RS256"), "RS256", {"kid": "1"}),
            },
            "/userinfo": claims,
            "/keys": {"keys": [key]},
        }
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(answers[self.path]).encode())

    do_POST = do_GET

    def log_message(self, *_):
        pass


def configure(settings, monkeypatch, **variables):
    for name, value in variables.items():
        monkeypatch.setenv(f"REGWATCH_OIDC_{name}", value)
    with mock.patch("regwatch.settings.base.MIDDLEWARE", []):
        read = runpy.run_path(people.__file__)
    settings.SOCIALACCOUNT_PROVIDERS = read["SOCIALACCOUNT_PROVIDERS"]


@pytest.fixture
def provider(settings, monkeypatch, admin):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Provider)
    server.url = f"http://127.0.0.1:{server.server_port}"
    Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    configure(
        settings, monkeypatch, ISSUER=server.url, CLIENT_ID="regwatch", DOMAINS="firm.example"
    )
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def sign_on(provider):
    def sign_on(email, **claims):
        provider.claims, client = {"sub": email, "email": email, **claims}, Client()
        assert "Continue with single sign-on" in client.get(reverse("account_login")).text
        leaving = client.post(reverse("openid_connect_login", args=["sso"]))
        assert "form-action 'self'" in leaving["Content-Security-Policy"].split("; ")
        sent = leaving["Refresh"].removeprefix("0; url=")
        query = parse_qs(urlsplit(sent).query)
        assert "code_challenge" in query
        client.answer = client.get(query["redirect_uri"][0], {"code": "c", "state": query["state"]})
        return client

    return sign_on


def test_an_invited_person_signs_on_and_keeps_their_role_and_password(sign_on):
    add_person("ada@example.com", "Ada", "reviewer", PASSWORD)
    assert who(sign_on("Ada@example.com", email_verified=True)) == "ada@example.com"
    assert User.objects.get(name="Ada").role == "reviewer"
    assert who(sign_in("ada@example.com", PASSWORD)) == "ada@example.com"


def test_the_provider_alone_lets_nobody_in(sign_on):
    client = sign_on("stranger@firm.example", email_verified=True)
    assert "By invitation only" in client.answer.text
    assert who(client) is None


def test_an_unverified_address_counts_only_in_the_firms_own_domains(sign_on):
    for email in ("ada@example.com", "ada@firm.example"):
        add_person(email, "Ada", "reader")
    assert who(sign_on("ada@example.com")) is None
    assert who(sign_on("ada@firm.example")) == "ada@firm.example"


def test_a_deactivated_person_cannot_sign_on(sign_on):
    add_person("ada@firm.example", "Ada", "reader")
    User.objects.filter(name="Ada").update(is_active=False)
    assert who(sign_on("ada@firm.example")) is None


def test_a_provider_that_is_down_gets_a_plain_page(settings, monkeypatch, admin, client):
    configure(settings, monkeypatch, ISSUER="http://127.0.0.1:9", CLIENT_ID="regwatch")
    answer = client.post(reverse("openid_connect_login", args=["sso"]))
    assert "Single sign-on did not work" in answer.text
