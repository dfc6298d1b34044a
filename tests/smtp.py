"""A real SMTP server on loopback, which can be restarted and can refuse mail."""

import socket
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from tests.environment import settings_under


def spare_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class MailServer:
    """Use it in a `with` block. `url` is the EMAIL_URL of a regwatch in another process."""

    def __init__(self, **options):
        self.port = spare_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.messages = []  # those accepted
        self.offered = []  # those whose data arrived, accepted or not
        self.refusals = {}  # "MAIL", "RCPT", "DATA" or a recipient: the reply to give
        self._options = options
        self._controller = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        self._controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="localhost", **self._options
        )
        self._controller.start()

    def stop(self):
        if self._controller:
            self._controller.stop()
            self._controller = None

    def to(self, address):
        return [message for message in self.messages if message["To"] == address]

    async def handle_MAIL(self, server, session, envelope, address, options):
        envelope.mail_from = address
        return self.refusals.get("MAIL", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refusals.get(address) or self.refusals.get("RCPT", "250 OK")

    async def handle_DATA(self, server, session, envelope):
        message = message_from_bytes(envelope.content, policy=policy.default)
        self.offered.append(message)
        if refusal := self.refusals.get("DATA"):
            return refusal
        self.messages.append(message)
        return "250 OK"


def text_of(message):
    return message.get_body(["plain"]).get_content().replace("\r\n", "\n")


def html_of(message):
    return message.get_body(["html"]).get_content()


def send_to(settings, url):
    for name, value in settings_under("mail", EMAIL_URL=url).items():
        if name.startswith("MAIL"):
            setattr(settings, name, value)


@pytest.fixture
def smtp(settings):
    """A server that this process's Django sends to."""
    with MailServer() as server:
        send_to(settings, server.url)
        yield server
