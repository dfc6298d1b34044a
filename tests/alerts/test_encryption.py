"""Real TLS sessions with a mail server, under the settings that EMAIL_URL gives."""

import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from aiosmtpd.smtp import AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from regwatch.alerts.models import Email
from regwatch.jobs.deliver import deliver_now
from tests.alerts.conftest import REPORT_10, SCOPE, amend
from tests.smtp import MailServer, send_to

HERE, ELSEWHERE = x509.IPAddress(ip_address("127.0.0.1")), x509.DNSName("mail.example")

pytestmark = [
    pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"]),
    # aiosmtpd does not count a connection that is encrypted from the start.
    pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS"),
]


def certify(file, name, days):
    """A key, and a certificate of its own signing that ends in so many days."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    subject = x509.Name.from_rfc4514_string("CN=A mail server")
    ends = now + timedelta(days)
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), 1, ends - timedelta(9), ends)
        .add_extension(x509.SubjectAlternativeName([name]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    file.write_bytes(private + certificate.public_bytes(pem))


@pytest.fixture
def offer(scheme, act, admin, settings, monkeypatch, tmp_path):
    """Sends an alert. Gives the emails that came, and each password with whether TLS was on."""

    def offer(name=HERE, days=1, trusted=True, password="p%2Fw"):
        file, logins = tmp_path / "server.pem", []
        certify(file, name, days)
        if trusted:
            monkeypatch.setenv("SSL_CERT_FILE", str(file))
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(file)

        def check(server, session, envelope, mechanism, login):
            tls = server.transport.get_extra_info("ssl_object")
            logins.append((login.password, bool(tls)))
            return AuthResult(success=True)

        tls = {"tls_context" if scheme == "smtp+tls" else "ssl_context": context}
        with MailServer(authenticator=check, auth_require_tls=False, **tls) as server:
            send_to(settings, f"{scheme}://me:{password}@127.0.0.1:{server.port}")
            amend("20210101", SCOPE, REPORT_10)
            deliver_now()
        return server.offered, logins

    return offer


def test_the_password_and_the_email_travel_encrypted(offer):
    messages, logins = offer()
    assert logins == [(b"p/w", True)]
    assert [message["Message-ID"] for message in messages] == [Email.objects.get().message_id]


@pytest.mark.parametrize(
    ("flaw", "cause"),
    [({"trusted": False}, "signed"), ({"name": ELSEWHERE}, "mismatch"), ({"days": -1}, "expired")],
)
def test_a_server_with_a_bad_certificate_gets_neither(offer, flaw, cause):
    assert offer(**flaw) == ([], [])
    error = Email.objects.queued().get().error
    assert "certificate" in error and cause in error


def test_a_password_that_cannot_be_sent_is_not_quoted(offer):
    assert offer(password="caf%C3%A9") == ([], [])
    error = Email.objects.queued().get().error
    assert "ASCII" in error and "xe9" not in error
