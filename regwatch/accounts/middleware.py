from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from regwatch.accounts.models import User

type Handler = Callable[[HttpRequest], HttpResponse]


def reader_time_zone(get_response: Handler) -> Handler:
    """Show times, and work out what "today" is, where the reader is."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user = request.user
        with timezone.override(user.time_zone if isinstance(user, User) else None):
            return get_response(request)

    return middleware
