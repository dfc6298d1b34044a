"""Whether monitoring works: for every page's banner, and for outside monitors."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, JsonResponse
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache

from regwatch.jobs.health import health


def page_health(request: HttpRequest) -> dict[str, object]:
    """A context processor. It is lazy, so that a fragment of a page costs no query."""
    return {"health": SimpleLazyObject(health)}


@login_not_required
@never_cache
def monitor(request: HttpRequest) -> JsonResponse:
    """The problems name acts, and what a firm watches is its own business."""
    found = health()
    body = found.as_dict() if request.user.is_authenticated else {"healthy": found.healthy}
    return JsonResponse(body, status=200 if found.healthy else 503)
