"""What a publisher's answer can mean when it is not what was asked for."""


class SourceError(Exception):
    """The message is shown to people, so it names the cause in plain words."""


class Transient(SourceError):
    """It says nothing about the act, and the same request may work later."""

    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Unreachable(Transient):
    """No whole answer came: no connection, a time-out or a body cut short."""


class Refused(Transient):
    """A firewall or rate limit turned us away."""


class Held(Refused):
    """No request was sent, because the publisher has asked us to wait."""


class BadAnswer(Transient):
    """An answer came, but it is not what was asked for."""


class Unusable(BadAnswer):
    """The format was refused, or a whole file came that is of no use. Another format may serve."""


class Unlisted(BadAnswer):
    """Another version came, and its links do not name the one asked for."""


class Permanent(SourceError):
    """It will hold until the publisher changes something."""


class NotFound(Permanent):
    """The publisher has no such act, version or format."""


class PdfOnly(Permanent):
    """The publisher has the version, but only as a PDF."""


class TooLarge(Permanent):
    """The answer is past the size limit."""
